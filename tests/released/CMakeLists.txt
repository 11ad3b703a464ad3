# Today's programs on what the first release left on disk. make.py says how the fixture was made.

pulldesk_add_test(TestReleasedWindow LINK pulldesk::test_window PCH widgets)
target_compile_definitions(TestReleasedWindow PRIVATE RELEASED_FIXTURE="${CMAKE_CURRENT_SOURCE_DIR}/fixture")

if(COMMAND pulldesk_add_cli_test)
    find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
    pulldesk_add_cli_test(CliReleased -m unittest test_released)
    pulldesk_add_cli_test(CliTeamAndBack -m unittest test_team_and_back)
    pulldesk_add_cli_test(CliUpgrade -m unittest test_upgrade)
    set_property(TEST CliReleased CliTeamAndBack CliUpgrade
        APPEND PROPERTY ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endif()
