pulldesk_add_library(ui_arrivals
    SOURCES
        ArrivalsPage.cpp
        AsOfPage.cpp
        RevisionModel.cpp
        RevisionsPage.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::ui_evidence
    PCH widgets)
