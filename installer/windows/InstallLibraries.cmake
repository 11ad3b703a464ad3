# Runs at install time: copies the DLLs that `programs` and the plugins in `modules` need from `dll_folders`, but for Qt's
# and those of Windows.

file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${programs}
    MODULES ${modules}
    DIRECTORIES ${dll_folders}
    PRE_EXCLUDE_REGEXES "^qt6" "^api-ms-" "^ext-ms-"
    POST_EXCLUDE_REGEXES "[/\\][Ss]ystem32[/\\]"
    RESOLVED_DEPENDENCIES_VAR found
    UNRESOLVED_DEPENDENCIES_VAR missing)

# A cross build cannot find the DLLs of Windows itself.
set(of_windows
    advapi32 bcrypt crypt32 gdi32 iphlpapi kernel32 mpr msvcrt netapi32 ntdll ole32 oleaut32 secur32 shell32 shlwapi
    ucrtbase user32 userenv version winhttp wldap32 ws2_32 wtsapi32)
list(JOIN of_windows "|" of_windows)
list(FILTER missing EXCLUDE REGEX "^(${of_windows})\\.dll$")
if(missing)
    message(FATAL_ERROR "The programs need ${missing}, which is in none of: ${dll_folders}")
endif()

file(INSTALL ${found} DESTINATION "${CMAKE_INSTALL_PREFIX}")

# MinGW's run-time libraries come with 25 MB of debugging information.
if(CMAKE_INSTALL_DO_STRIP AND strip)
    list(TRANSFORM found REPLACE "^.*/" "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/")
    execute_process(COMMAND "${strip}" ${found} COMMAND_ERROR_IS_FATAL ANY)
endif()
