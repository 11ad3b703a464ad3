pulldesk_add_library(test_accounts
    SOURCES
        AccountFixture.cpp
        TokenEndpoint.cpp
    PUBLIC pulldesk::accounts pulldesk::demo_server pulldesk::test_clock Qt6::Test)

add_executable(OtherProcess OtherProcess.cpp)
pulldesk_configure_target(OtherProcess LINK pulldesk::accounts)
set_target_properties(OtherProcess PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
add_dependencies(pulldesk_test_accounts OtherProcess)

pulldesk_add_test(TestOAuthPeer LINK pulldesk::test_accounts)
pulldesk_add_test(TestRefresh LINK pulldesk::test_accounts)
pulldesk_add_test(TestSecretFile LINK pulldesk::test_accounts)
pulldesk_add_test(TestSignIn LINK pulldesk::test_accounts)
pulldesk_add_test(TestTokenSource LINK pulldesk::test_accounts)
target_compile_definitions(TestOAuthPeer PRIVATE PULLDESK_OAUTH_PEER="${PROJECT_BINARY_DIR}/oauth-peer")

# These run on a session bus of their own, so that they never touch a person's keychain.
function(pulldesk_add_keychain_test name keyring)
    add_executable(${name} ${name}.cpp)
    pulldesk_configure_target(${name} LINK pulldesk::test_accounts)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    add_test(NAME ${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/private-bus.sh" ${keyring} $<TARGET_FILE:${name}>)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "LC_ALL=C.UTF-8" TIMEOUT 600)
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    pulldesk_add_keychain_test(TestKeychain --with-keyring)
    pulldesk_add_keychain_test(TestNoKeychain --without-keyring)
elseif(WIN32)
    pulldesk_add_test(TestKeychainWindows LINK pulldesk::test_accounts advapi32)
endif()
