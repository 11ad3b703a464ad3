pulldesk_add_library(store
    SOURCES
        AccountStore.cpp
        ActivityView.cpp
        AttemptStore.cpp
        Database.cpp
        DatabaseFile.cpp
        DeadLetterStore.cpp
        DeadLetterView.cpp
        DocumentStore.cpp
        DocumentView.cpp
        HistoryStore.cpp
        HoldStore.cpp
        HoldsInForce.cpp
        NoticeStore.cpp
        ProjectStore.cpp
        PullStore.cpp
        RefilingStore.cpp
        RevisionStore.cpp
        RowMappers.cpp
        Schema.cpp
        SettingsStore.cpp
        SqlValue.cpp
        StandingSql.cpp
        VendorRecordStore.cpp
        WatchStore.cpp
    PUBLIC pulldesk::domain pulldesk::retry Qt6::Sql
    LINK pulldesk::schedule)
