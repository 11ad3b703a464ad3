pulldesk_add_library(ui_activity
    SOURCES
        ActivityPage.cpp
        FinishedModel.cpp
        PullModel.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
