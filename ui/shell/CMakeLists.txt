pulldesk_add_library(ui_shell
    SOURCES
        HelpWindow.cpp
        MainWindow.cpp
        NoticeBanners.cpp
        Notifier.cpp
        Sidebar.cpp
        StatusLine.cpp
        ToastBar.cpp
        Tray.cpp
        UndoAction.cpp
        WindowActions.cpp
    PUBLIC pulldesk::ui_common
    LINK
        pulldesk::ui_accounts
        pulldesk::ui_activity
        pulldesk::ui_alerts
        pulldesk::ui_deadletters
        pulldesk::ui_documents
        pulldesk::ui_evidence
        pulldesk::ui_overview
        pulldesk::ui_records
        pulldesk::ui_settings
    PCH widgets)
