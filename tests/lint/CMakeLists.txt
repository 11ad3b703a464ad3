find_package(Python3 3.10 COMPONENTS Interpreter)
if(Python3_FOUND)
    add_test(NAME LintIncludes COMMAND Python3::Interpreter -B -m unittest test_includes
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endif()
