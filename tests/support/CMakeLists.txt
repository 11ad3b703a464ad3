pulldesk_add_library(test_clock
    SOURCES
        FakeClock.cpp
    PUBLIC pulldesk::domain)

pulldesk_add_library(test_engine
    SOURCES
        Databases.cpp
        EngineFixture.cpp
        Site.cpp
    PUBLIC pulldesk::demo_server pulldesk::engine pulldesk::test_clock Qt6::Test)

pulldesk_add_library(test_vendors
    SOURCES
        DamagedRows.cpp
        ScriptedVendor.cpp
    PUBLIC pulldesk::demo_vendors Qt6::Test)
