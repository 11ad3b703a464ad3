pulldesk_add_library(retry
    SOURCES
        HostHealth.cpp
        NextStep.cpp
        ProbeChoice.cpp
        RetryPolicy.cpp
    PUBLIC pulldesk::domain)
