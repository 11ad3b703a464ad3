# The benchmarks' programs. They are built only when asked for by name.

add_executable(pulldesk-make-history EXCLUDE_FROM_ALL MakeHistory.cpp)
pulldesk_configure_target(pulldesk-make-history LINK pulldesk::engine)

add_executable(pulldesk-time-queries EXCLUDE_FROM_ALL TimeQueries.cpp)
pulldesk_configure_target(pulldesk-time-queries LINK pulldesk::engine)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_executable(pulldesk-bare-qt EXCLUDE_FROM_ALL BareQt.cpp)
    pulldesk_configure_target(pulldesk-bare-qt LINK pulldesk::archive Qt6::Network)

    add_executable(pulldesk-count-calls EXCLUDE_FROM_ALL CountCalls.cpp)
    pulldesk_configure_target(pulldesk-count-calls LINK pulldesk::engine pulldesk::test_vendors)

    add_executable(pulldesk-time-window EXCLUDE_FROM_ALL)
    pulldesk_configure_target(pulldesk-time-window
        SOURCES WindowBench.cpp WindowBrowsing.cpp WindowStalls.cpp WindowTimes.cpp
        LINK pulldesk::test_person PCH widgets)
    set_target_properties(pulldesk-time-window PROPERTIES ENABLE_EXPORTS ON)
endif()
