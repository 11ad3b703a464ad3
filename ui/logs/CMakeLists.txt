pulldesk_add_library(ui_logs
    SOURCES
        ClosedStatusMenu.cpp
        LogModel.cpp
        LogsPage.cpp
        RecordReport.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::ui_chase  pulldesk::ui_evidence
    PCH widgets)
