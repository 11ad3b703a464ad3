add_executable(pulldesk-cli main.cpp)
pulldesk_configure_target(pulldesk-cli
    SOURCES
        AccountCli.cpp
        AlertCli.cpp
        Console.cpp
        DetailOptions.cpp
        DocumentCli.cpp
        EvidenceCli.cpp
        HistoryCli.cpp
        ImportCli.cpp
        Invocation.cpp
        JsonRecords.cpp
        Output.cpp
        ProjectCli.cpp
        PullCli.cpp
        PullWaiter.cpp
        SettingCli.cpp
        TeamCli.cpp
        TriageCli.cpp
        WatchCli.cpp
    LINK pulldesk::common pulldesk::schedule)
