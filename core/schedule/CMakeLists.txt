pulldesk_add_library(schedule
    SOURCES
        NextRun.cpp
        ScheduleText.cpp
    PUBLIC pulldesk::domain)
