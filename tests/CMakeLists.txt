find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(MINGW)
    # The tests share the optimised libraries of the Windows packages, and compile much sooner like this.
    add_compile_options(-O0 -Wa,-mbig-obj)
endif()

find_package(Python3 3.10 COMPONENTS Interpreter)

# pulldesk_add_test(TestName LINK libraries... [PCH set] [ON SQLite PostgreSQL]) builds TestName.cpp and runs it without
# a display, once on each of the databases. On PostgreSQL its name ends in OnPostgreSQL.
function(pulldesk_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "ON")
    add_executable(${name} ${name}.cpp)
    pulldesk_configure_target(${name} LINK Qt6::Test ${arg_UNPARSED_ARGUMENTS})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    set(runs)
    if(NOT arg_ON OR "SQLite" IN_LIST arg_ON)
        add_test(NAME ${name} COMMAND ${name})
        list(APPEND runs ${name})
    endif()
    if("PostgreSQL" IN_LIST arg_ON AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
        add_test(NAME ${name}OnPostgreSQL
            COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/tests/with_postgres.py" $<TARGET_FILE:${name}>)
        list(APPEND runs ${name}OnPostgreSQL)
    endif()
    set_property(TEST ${runs} PROPERTY ENVIRONMENT QT_QPA_PLATFORM=offscreen LC_ALL=C.UTF-8)
    set_property(TEST ${runs} PROPERTY TIMEOUT 600)
endfunction()

add_subdirectory(support)
add_subdirectory(accounts)
add_subdirectory(bench)
add_subdirectory(cli)
add_subdirectory(core)
add_subdirectory(demo)
add_subdirectory(evidence)
add_subdirectory(engine)
add_subdirectory(lint)
add_subdirectory(registers)
add_subdirectory(ui)
add_subdirectory(released)
add_subdirectory(vendors)
