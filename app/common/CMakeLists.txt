pulldesk_add_library(common
    SOURCES
        Demo.cpp
        LogFile.cpp
        StopRequests.cpp
    PUBLIC pulldesk::demo pulldesk::engine)
