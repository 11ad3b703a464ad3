pulldesk_add_library(ui_settings
    SOURCES
        PolicyEditor.cpp
        SettingsForm.cpp
        SettingsPage.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
