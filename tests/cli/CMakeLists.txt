# Black-box tests of the real pulldesk-cli. They preload a library and send signals, so they are for Linux.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Without the project's flags: it is loaded ahead of a sanitizer's runtime, and so cannot use it.
add_library(pulldesk_fault_shim MODULE FaultShim.cpp)
set_target_properties(pulldesk_fault_shim PROPERTIES AUTOMOC OFF)
target_compile_options(pulldesk_fault_shim PRIVATE -Wall -Wextra $<$<BOOL:${PULLDESK_WERROR}>:-Werror>)

# pulldesk_add_cli_test(Name arguments for Python...)
function(pulldesk_add_cli_test name)
    add_test(NAME ${name} COMMAND Python3::Interpreter -B ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES
        LABELS cli
        TIMEOUT 1200
        ENVIRONMENT "PULLDESK_CLI=$<TARGET_FILE:pulldesk-cli>;PULLDESK_FAULT_SHIM=$<TARGET_FILE:pulldesk_fault_shim>")
endfunction()

pulldesk_add_cli_test(CliAccounts -m unittest test_accounts test_watches)
pulldesk_add_cli_test(CliAlerts -m unittest test_alerts)
pulldesk_add_cli_test(CliCommands -m unittest test_commands test_data_folder)
pulldesk_add_cli_test(CliCrashes -m unittest test_crashes)
pulldesk_add_cli_test(CliDemo -m unittest test_demo)
pulldesk_add_cli_test(CliDocuments -m unittest test_documents test_desk)
pulldesk_add_cli_test(CliFiles -m unittest test_files test_workstation)
pulldesk_add_cli_test(CliLinks -m unittest test_links)
pulldesk_add_cli_test(CliNetwork -m unittest test_redirects test_network test_limits)
pulldesk_add_cli_test(CliOffice -m unittest test_office)
pulldesk_add_cli_test(CliOutputs -m unittest test_outputs test_packs)
pulldesk_add_cli_test(CliSegments -m unittest test_segments)
pulldesk_add_cli_test(CliSetupFaults -m unittest test_setup_faults)
pulldesk_add_cli_test(CliShares -m unittest test_shares test_stored_files test_terminal)
pulldesk_add_cli_test(CliTeam -m unittest test_team)
pulldesk_add_cli_test(CliTeamPuller -m unittest test_team_puller)
pulldesk_add_cli_test(CliTransfers -m unittest test_bodies test_resume)
pulldesk_add_cli_test(CliSoakSmoke ../soak.py --documents 60 --kills 6)
pulldesk_add_cli_test(CliTeamSoakSmoke ../team_soak.py --documents 60 --disturbances 3)
