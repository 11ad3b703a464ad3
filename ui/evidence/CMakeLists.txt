pulldesk_add_library(ui_evidence
    SOURCES
        BackupDialogs.cpp
        CloseoutDialog.cpp
        ExportActions.cpp
        ProgressLine.cpp
        SendActions.cpp
        SetupDialogs.cpp
        VerifyDialog.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
