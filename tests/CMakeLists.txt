find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

if(MINGW)
    # The tests share the optimised libraries of the Windows packages, and compile much sooner like this.
    add_compile_options(-O0 -Wa,-mbig-obj)
endif()

# pulldesk_add_test(TestName LINK libraries... [PCH set]) builds TestName.cpp and runs it without a display.
function(pulldesk_add_test name)
    add_executable(${name} ${name}.cpp)
    pulldesk_configure_target(${name} LINK Qt6::Test ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=offscreen;LC_ALL=C.UTF-8" TIMEOUT 600)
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
