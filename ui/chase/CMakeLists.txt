pulldesk_add_library(ui_chase
    SOURCES
        ChaseDialog.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
