# Found by their files: Debian's libzip package for CMake needs the command-line tools, and libxlsxwriter has none.
foreach(library IN ITEMS zip xlsxwriter)
    string(TOUPPER ${library} name)
    find_path(${name}_INCLUDE_DIR ${library}.h REQUIRED)
    find_library(${name}_LIBRARY ${library} REQUIRED)
    add_library(external::${library} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(external::${library} PROPERTIES
        IMPORTED_LOCATION "${${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}"
        INTERFACE_LINK_LIBRARIES ZLIB::ZLIB)
endforeach()

pulldesk_add_library(registers
    SOURCES
        CellText.cpp
        Columns.cpp
        CoverSheet.cpp
        DateColumn.cpp
        DateText.cpp
        DelimitedText.cpp
        DittoMarks.cpp
        HeaderRow.cpp
        Headings.cpp
        HeadingWords.cpp
        JsonReader.cpp
        Layout.cpp
        Limits.cpp
        LinkColumn.cpp
        NumberColumn.cpp
        NumberFormat.cpp
        ReadingChoices.cpp
        Register.cpp
        RowKinds.cpp
        RowReader.cpp
        RowRemarks.cpp
        SlipGuard.cpp
        Table.cpp
        TextEncoding.cpp
        UrlText.cpp
        Workbook.cpp
        XlsxReader.cpp
        XlsxSheet.cpp
        XlsxWriter.cpp
        XmlReader.cpp
        ZipArchive.cpp
    PUBLIC pulldesk::domain
    LINK pulldesk::schedule external::xlsxwriter external::zip)
