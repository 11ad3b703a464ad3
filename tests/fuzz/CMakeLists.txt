# Configure a build of its own with Clang, -DPULLDESK_FUZZ=ON and -DPULLDESK_SANITIZE=address,undefined. Then, in
# its tests/bin:  ./FuzzHeaders -dict=FuzzHeaders.dict -max_total_time=300
if(NOT CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    message(FATAL_ERROR "PULLDESK_FUZZ needs Clang, which brings libFuzzer.")
endif()

# The libraries must report their coverage too.
target_compile_options(pulldesk_flags INTERFACE -fsanitize=fuzzer-no-link)
target_link_options(pulldesk_flags INTERFACE -fsanitize=fuzzer-no-link)

# pulldesk_add_fuzzer(FuzzName LINK libraries...) builds FuzzName.cpp and puts FuzzName.dict beside the program.
function(pulldesk_add_fuzzer name)
    add_executable(${name} ${name}.cpp)
    pulldesk_configure_target(${name} ${ARGN})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name} PROPERTIES AUTOMOC OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests/bin")
    configure_file(${name}.dict "${PROJECT_BINARY_DIR}/tests/bin/${name}.dict" COPYONLY)
endfunction()

pulldesk_add_fuzzer(FuzzArchive LINK pulldesk::archive)
pulldesk_add_fuzzer(FuzzHeaders LINK pulldesk::http)
pulldesk_add_fuzzer(FuzzSchedule LINK pulldesk::schedule)
pulldesk_add_fuzzer(FuzzRegisterText LINK pulldesk::registers)
pulldesk_add_fuzzer(FuzzWorkbook SOURCES ../registers/Samples.cpp LINK pulldesk::registers external::libzip)
