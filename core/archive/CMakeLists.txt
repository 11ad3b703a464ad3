pulldesk_add_library(archive
    SOURCES
        ArchiveClaim.cpp
        ArchiveFolder.cpp
        ArchiveLayout.cpp
        BodyKind.cpp
        ContentCheck.cpp
        ExtensionGuess.cpp
        FileEndings.cpp
        FileExtension.cpp
        FileHash.cpp
        FolderTemplate.cpp
        FormatPromise.cpp
        Inflater.cpp
        NameTemplate.cpp
        Placer.cpp
        Restamp.cpp
        SafeNames.cpp
        StoredFile.cpp
        WorkingFile.cpp
        restamp/PdfContent.cpp
        restamp/PdfEncoding.cpp
        restamp/PdfFile.cpp
        restamp/PdfIndex.cpp
        restamp/PdfScanner.cpp
        restamp/XmlMetadata.cpp
        restamp/ZipContent.cpp
        restamp/ZipIndex.cpp
    PUBLIC pulldesk::domain ZLIB::ZLIB
    LINK external::libqpdf external::libzip)

if(WIN32)
    target_sources(pulldesk_archive PRIVATE FileSystemWindows.cpp HasherWindows.cpp)
    target_link_libraries(pulldesk_archive PRIVATE bcrypt)
else()
    find_package(OpenSSL REQUIRED COMPONENTS Crypto)
    target_sources(pulldesk_archive PRIVATE FileSystemUnix.cpp HasherUnix.cpp)
    target_link_libraries(pulldesk_archive PRIVATE OpenSSL::Crypto)
endif()
