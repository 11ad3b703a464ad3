pulldesk_add_library(ui_records
    SOURCES
        RecordModel.cpp
        RecordsPage.cpp
    PUBLIC pulldesk::ui_common
    PCH widgets)
