pulldesk_add_library(ui_documents
    SOURCES
        ColumnMapping.cpp
        DetailFields.cpp
        DocumentActions.cpp
        DocumentDialogs.cpp
        DocumentModel.cpp
        DocumentReport.cpp
        DocumentsPage.cpp
        HistoryDialog.cpp
        ImportDialog.cpp
        ImportLeftovers.cpp
        ImportPreview.cpp
        ImportTable.cpp
        ProjectDialog.cpp
        ProjectTree.cpp
        RevisionDialogs.cpp
        SearchDialog.cpp
    PUBLIC pulldesk::ui_common pulldesk::ui_evidence
    LINK pulldesk::schedule pulldesk::ui_chase
    PCH widgets)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # When optimising, GCC 12 warns about the alternative that a Result does not hold.
    target_compile_options(pulldesk_ui_documents PRIVATE -Wno-maybe-uninitialized)
endif()
