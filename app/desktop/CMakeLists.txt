pulldesk_add_library(desktop
    SOURCES
        DemoSurroundings.cpp
        Program.cpp
        SingleInstance.cpp
        StartAtLogin.cpp
    PUBLIC pulldesk::common pulldesk::demo_vendors pulldesk::ui_shell
    LINK pulldesk::ui_settings
    PCH widgets)

add_executable(pulldesk WIN32)
pulldesk_configure_target(pulldesk SOURCES main.cpp LINK pulldesk::desktop PCH widgets)
