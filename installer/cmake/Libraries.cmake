# Libraries that are found by their files: Debian's CMake package for libzip needs the command-line tools, and
# libxlsxwriter has none.

# Defines the target external::lib<library>, and <LIBRARY>_LIBRARY for the Windows packages.
function(pulldesk_import_library library header)
    string(TOUPPER ${library} name)
    find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
    find_library(${name}_LIBRARY ${library} REQUIRED)
    add_library(external::lib${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(external::lib${library} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endfunction()

pulldesk_import_library(zip zip.h)
pulldesk_import_library(xlsxwriter xlsxwriter.h)
pulldesk_import_library(qpdf qpdf/QPDF.hh)
# Leaves out a deprecated class, which the headers of version 11 otherwise warn about.
set_target_properties(external::libqpdf PROPERTIES INTERFACE_COMPILE_DEFINITIONS POINTERHOLDER_TRANSITION=4)
