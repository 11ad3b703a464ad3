# The Windows parts: resources, the libraries beside the programs, the installer and the portable ZIP.

set(PULLDESK_LICENCES "" CACHE PATH "A folder with the licences of the libraries that are shipped")

set(icon "${PROJECT_SOURCE_DIR}/resources/icons/pulldesk.ico")
set(manifest "${CMAKE_CURRENT_LIST_DIR}/pulldesk.manifest")
foreach(program IN LISTS programs)
    # Task Manager and notifications show the description as the program's name.
    set(description "Pulldesk command line")
    if(program STREQUAL "pulldesk")
        set(description "Pulldesk")
        set_target_properties(${program} PROPERTIES WIN32_EXECUTABLE ON)
    endif()
    configure_file("${CMAKE_CURRENT_LIST_DIR}/program.rc.in" ${program}.rc @ONLY)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${program}.rc")
    if(MSVC)
        target_link_options(${program} PRIVATE /MANIFEST:NO)
    else()
        # Qt is built with this, and only what the programs themselves need is searched for below.
        target_compile_options(${program} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-fstack-protector-strong>)
        target_link_options(${program} PRIVATE -fstack-protector-strong)
    endif()
    install(FILES $<TARGET_RUNTIME_DLLS:${program}> DESTINATION .)
    install(CODE "list(APPEND programs \"$<TARGET_FILE:${program}>\")")
endforeach()

set(plugins QWindowsIntegration QSQLiteDriver QPSQLDriver QSchannelBackend QSvg QSvgIcon QICO)
# Not every build of Qt can tell when the network comes and goes.
if(TARGET Qt6::QNLMNIPlugin)
    list(APPEND plugins QNLMNI)
endif()
foreach(plugin IN LISTS plugins)
    get_target_property(type Qt6::${plugin}Plugin QT_PLUGIN_TYPE)
    install(FILES $<TARGET_FILE:Qt6::${plugin}Plugin> DESTINATION plugins/${type})
endforeach()
install(FILES "${CMAKE_CURRENT_LIST_DIR}/qt.conf" $<TARGET_FILE:Qt6::Svg> DESTINATION .)

# The other libraries are known to CMake by their import libraries alone, so their DLLs are searched for.
set(dll_folders ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})
foreach(file IN ITEMS "${CMAKE_CXX_COMPILER}" "${ZIP_LIBRARY}" "${XLSXWRITER_LIBRARY}" "${QPDF_LIBRARY}"
        "${ZLIB_LIBRARY_RELEASE}")
    cmake_path(GET file PARENT_PATH folder)
    list(APPEND dll_folders "${folder}" "${folder}/../bin")
endforeach()
install(CODE "set(modules \"$<TARGET_FILE:Qt6::QPSQLDriverPlugin>\")")
install(CODE "set(dll_folders \"${dll_folders}\")")
if(MINGW)
    install(CODE "set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
                  set(CMAKE_GET_RUNTIME_DEPENDENCIES_TOOL objdump)
                  set(CMAKE_GET_RUNTIME_DEPENDENCIES_COMMAND \"${CMAKE_OBJDUMP}\")
                  set(strip \"${CMAKE_STRIP}\")")
else()
    set(CMAKE_INSTALL_SYSTEM_RUNTIME_DESTINATION .)
    include(InstallRequiredSystemLibraries)
endif()
install(SCRIPT "${CMAKE_CURRENT_LIST_DIR}/InstallLibraries.cmake")

if(PULLDESK_LICENCES)
    install(DIRECTORY "${PULLDESK_LICENCES}/" DESTINATION licences)
endif()

# CPack's own NSIS generator asks for admin rights.
set(CPACK_GENERATOR ZIP External)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/SignFiles.cmake")
set(CPACK_EXTERNAL_ENABLE_STAGING ON)
set(CPACK_EXTERNAL_PACKAGE_SCRIPT "${CMAKE_CURRENT_LIST_DIR}/MakeInstaller.cmake")
set(CPACK_PACKAGE_FILE_NAME "Pulldesk-${PROJECT_VERSION}-windows-x64")
set(CPACK_PACKAGE_ICON "${icon}")
