add_subdirectory(server)

pulldesk_add_library(demo
    SOURCES
        Catalogue.cpp
        DemoSites.cpp
        DemoVendor.cpp
        DocumentContent.cpp
        RateLimit.cpp
    PUBLIC pulldesk::demo_server pulldesk::domain)
add_subdirectory(vendors)
