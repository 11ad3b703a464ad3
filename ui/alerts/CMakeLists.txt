pulldesk_add_library(ui_alerts
    SOURCES
        AlertDialogs.cpp
        AlertsPane.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
