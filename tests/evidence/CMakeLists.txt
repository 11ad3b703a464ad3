pulldesk_add_library(test_office
    SOURCES
        Office.cpp
    PUBLIC pulldesk::demo_server pulldesk::engine Qt6::Test)

pulldesk_add_test(TestBackupStamp LINK pulldesk::test_engine)
pulldesk_add_test(TestCloseoutOptions LINK pulldesk::test_engine ON SQLite PostgreSQL)
pulldesk_add_test(TestEvidence LINK pulldesk::test_office ON SQLite PostgreSQL)
pulldesk_add_test(TestHandOver LINK pulldesk::test_office ON SQLite PostgreSQL)
pulldesk_add_test(TestHandOverDialogs LINK pulldesk::test_window PCH widgets)
