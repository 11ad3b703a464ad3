pulldesk_add_library(ui_evidence
    SOURCES
        ExportActions.cpp
        HandOver.cpp
        ProgressLine.cpp
        SendActions.cpp
        VerifyDialog.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
