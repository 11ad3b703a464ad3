pulldesk_add_library(test_person
    SOURCES
        Person.cpp
    PUBLIC pulldesk::desktop pulldesk::test_engine
    PCH widgets)

pulldesk_add_library(test_window
    SOURCES
        WindowFixture.cpp
    PUBLIC pulldesk::test_person pulldesk::test_vendors
    PCH widgets)

pulldesk_add_test(TestAccountsPage LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestAlerts LINK pulldesk::test_window pulldesk::ui_alerts PCH widgets)
pulldesk_add_test(TestDocumentsPage LINK pulldesk::test_window PCH widgets ON SQLite PostgreSQL)
pulldesk_add_test(TestFirstDay LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestHelp LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestLiveUpdates LINK pulldesk::test_window PCH widgets ON SQLite PostgreSQL)
pulldesk_add_test(TestProgram LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestQuestions LINK pulldesk::test_window PCH widgets ON SQLite PostgreSQL)
pulldesk_add_test(TestSettingsPage LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestStatusShown LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestTeamWindows LINK pulldesk::test_window PCH widgets ON PostgreSQL)
pulldesk_add_test(TestTriage LINK pulldesk::test_window PCH widgets ON SQLite PostgreSQL)
pulldesk_add_test(TestWeeklyRegisters LINK pulldesk::test_window PCH widgets)
pulldesk_add_test(TestWindow LINK pulldesk::test_window PCH widgets)
if(UNIX)
    pulldesk_add_test(TestMainJob SOURCES Nginx.cpp LINK pulldesk::test_window PCH widgets)
endif()

add_executable(pulldesk-screenshots EXCLUDE_FROM_ALL)
pulldesk_configure_target(pulldesk-screenshots SOURCES Screenshots.cpp LINK pulldesk::test_person PCH widgets)
