pulldesk_add_library(ui_overview
    SOURCES
        CoverageRows.cpp
        DayChart.cpp
        OverviewPage.cpp
        ProjectPanel.cpp
        Welcome.cpp
    PUBLIC pulldesk::ui_common
    LINK pulldesk::ui_settings
    PCH widgets)
