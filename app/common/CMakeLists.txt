pulldesk_add_library(common
    SOURCES
        Demo.cpp
        LogFile.cpp
        StopRequests.cpp
    PUBLIC pulldesk::demo pulldesk::engine
    LINK pulldesk::accounts pulldesk::demo_vendors)

if(WIN32)
    target_sources(pulldesk_common PRIVATE SessionEndWindows.cpp)
    target_link_libraries(pulldesk_common PRIVATE user32)
endif()
