pulldesk_add_library(demo_server
    SOURCES
        LoopbackServer.cpp
        SamplePdf.cpp
        ServeFile.cpp
        ServerConnection.cpp
    PUBLIC pulldesk::domain Qt6::Network)
