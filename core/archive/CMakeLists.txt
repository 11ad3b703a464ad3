pulldesk_add_library(archive
    SOURCES
        ArchiveClaim.cpp
        ArchiveFolder.cpp
        ArchiveLayout.cpp
        BodyKind.cpp
        ContainerMembers.cpp
        ContentCheck.cpp
        ContentSearch.cpp
        ExtensionGuess.cpp
        FileEndings.cpp
        FileExtension.cpp
        FileHash.cpp
        FolderTemplate.cpp
        FormatPromise.cpp
        Inflater.cpp
        KnownFormats.cpp
        NameTemplate.cpp
        OriginMark.cpp
        Placer.cpp
        Restamp.cpp
        SafeNames.cpp
        ShellFiles.cpp
        StorageFault.cpp
        StoredFile.cpp
        SyncFolder.cpp
        WorkingFile.cpp
        WriteProbe.cpp
        ZipFile.cpp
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

# In a cross build rcc comes from another Qt, which may have zstd where ours has not.
target_sources(pulldesk_archive PRIVATE formats.qrc)
set_target_properties(pulldesk_archive PROPERTIES AUTORCC ON AUTORCC_OPTIONS --no-zstd)

if(WIN32)
    target_sources(pulldesk_archive PRIVATE FileSystemWindows.cpp HasherWindows.cpp PermissionsWindows.cpp)
    target_link_libraries(pulldesk_archive PRIVATE advapi32 bcrypt mpr)
else()
    find_package(OpenSSL REQUIRED COMPONENTS Crypto)
    target_sources(pulldesk_archive PRIVATE FileSystemUnix.cpp HasherUnix.cpp PermissionsUnix.cpp)
    target_link_libraries(pulldesk_archive PRIVATE OpenSSL::Crypto)
endif()
