pulldesk_add_library(ui_settings
    SOURCES
        ArchiveMoveDialog.cpp
        PolicyEditor.cpp
        Sections.cpp
        SettingsForm.cpp
        SettingsPage.cpp
        TeamDialogs.cpp
        TeamPane.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::ui_alerts  pulldesk::ui_evidence
    PCH widgets)
