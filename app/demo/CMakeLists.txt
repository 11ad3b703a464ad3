add_subdirectory(server)
add_subdirectory(vendors)

pulldesk_add_library(demo
    SOURCES
        Catalogue.cpp
        DemoSites.cpp
        DemoVendor.cpp
        DocumentContent.cpp
        RateLimit.cpp
        RegisterFacts.cpp
        Timeline.cpp
        WatchedVendors.cpp
    PUBLIC pulldesk::demo_server pulldesk::demo_vendors pulldesk::domain)
