pulldesk_add_library(accounts
    SOURCES
        AccountSecrets.cpp
        FileSecretStore.cpp
        RedirectListener.cpp
        RefreshGuard.cpp
        Refresher.cpp
        SecretStore.cpp
        SignIn.cpp
        SignInLock.cpp
        TokenRequest.cpp
        TokenSet.cpp
        TokenSource.cpp
    PUBLIC pulldesk::domain pulldesk::http)

if(WIN32)
    target_sources(pulldesk_accounts PRIVATE KeychainStoreWindows.cpp)
    target_link_libraries(pulldesk_accounts PRIVATE advapi32)
else()
    find_package(Qt6Keychain REQUIRED)
    target_sources(pulldesk_accounts PRIVATE KeychainStoreUnix.cpp)
    target_link_libraries(pulldesk_accounts PRIVATE qt6keychain)
endif()
