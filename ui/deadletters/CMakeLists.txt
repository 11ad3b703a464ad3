pulldesk_add_library(ui_deadletters
    SOURCES
        DeadLetterModel.cpp
        DeadLetterReport.cpp
        DeadLettersPage.cpp
        FilterBar.cpp
        FollowUpActions.cpp
        GroupModel.cpp
        TimeChoice.cpp
        TriageActions.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::ui_chase pulldesk::ui_evidence
    PCH widgets)
