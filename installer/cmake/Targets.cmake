# How every target of the project is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_AUTOMOC ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

find_program(PULLDESK_CCACHE ccache)
if(PULLDESK_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this sloppiness ccache passes over every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        "${CMAKE_COMMAND}" -E env CCACHE_SLOPPINESS=pch_defines,time_macros "${PULLDESK_CCACHE}")
endif()

add_library(pulldesk_flags INTERFACE)
target_include_directories(pulldesk_flags INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(pulldesk_flags INTERFACE Qt6::Core)
target_compile_definitions(pulldesk_flags INTERFACE
    PULLDESK_VERSION="${PROJECT_VERSION}"
    QT_DISABLE_DEPRECATED_BEFORE=0x060400
    QT_NO_CAST_FROM_ASCII
    QT_NO_CAST_TO_ASCII
    QT_NO_FOREACH
    QT_NO_NARROWING_CONVERSIONS_IN_CONNECT
    QT_NO_URL_CAST_FROM_STRING)
if(MSVC)
    target_compile_options(pulldesk_flags INTERFACE /W4 /permissive- /utf-8 $<$<BOOL:${PULLDESK_WERROR}>:/WX>)
else()
    # Designated initializers leave members out on purpose.
    target_compile_options(pulldesk_flags INTERFACE
        -Wall -Wextra -Wpedantic -Wno-missing-field-initializers $<$<BOOL:${PULLDESK_WERROR}>:-Werror>)
endif()
if(WIN32)
    # The whole of windows.h defines macros such as "interface", which a unity build carries into other sources.
    target_compile_definitions(pulldesk_flags INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
endif()
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes the sources of a unity build for headers, and objects to their use of file-local types.
    target_compile_options(pulldesk_flags INTERFACE -Wno-subobject-linkage)
endif()
if(PULLDESK_SANITIZE)
    target_compile_options(pulldesk_flags INTERFACE
        -fsanitize=${PULLDESK_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(pulldesk_flags INTERFACE -fsanitize=${PULLDESK_SANITIZE})
endif()

# A precompiled header that many targets share.
function(pulldesk_add_header_set name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LINK")
    if(PULLDESK_PCH)
        file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/${name}.cpp" CONTENT "")
        add_library(pulldesk_pch_${name} OBJECT "${PROJECT_BINARY_DIR}/${name}.cpp")
        set_target_properties(pulldesk_pch_${name} PROPERTIES AUTOMOC OFF)
        target_link_libraries(pulldesk_pch_${name} PRIVATE pulldesk_flags ${arg_LINK})
        target_precompile_headers(pulldesk_pch_${name} PRIVATE ${arg_HEADERS})
    endif()
endfunction()

set(PULLDESK_CORE_HEADERS
    <QCoreApplication> <QDateTime> <QDir> <QFile> <QFuture> <QHash> <QJsonArray> <QJsonDocument> <QJsonObject>
    <QLocale> <QLoggingCategory> <QRegularExpression> <QSet> <QTimeZone> <QTimer> <QUrl> <QVariant>
    <algorithm> <chrono> <functional> <memory> <optional> <variant>)
pulldesk_add_header_set(core HEADERS ${PULLDESK_CORE_HEADERS})

# PUBLIC lists what the target's headers need, and LINK what only its sources do.
function(pulldesk_configure_target target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH" "SOURCES;PUBLIC;LINK")
    target_sources(${target} PRIVATE ${arg_SOURCES})
    target_link_libraries(${target} PUBLIC pulldesk_flags ${arg_PUBLIC} PRIVATE ${arg_LINK})
    if(NOT arg_PCH)
        set(arg_PCH core)
    endif()
    if(PULLDESK_PCH)
        target_precompile_headers(${target} REUSE_FROM pulldesk_pch_${arg_PCH})
    endif()
endfunction()

# One static library per folder. Its links say which folders it may use, and tests/lint/includes.py holds it to them.
function(pulldesk_add_library name)
    add_library(pulldesk_${name} STATIC)
    add_library(pulldesk::${name} ALIAS pulldesk_${name})
    pulldesk_configure_target(pulldesk_${name} ${ARGN})
endfunction()
