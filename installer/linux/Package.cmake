# The Linux parts: what the desktop, man and systemd look for, and the Debian package.

set(PULLDESK_MAINTAINER "${CPACK_PACKAGE_VENDOR} <maintainers@pulldesk.invalid>" CACHE STRING
    "Who answers for the Debian package")

set(id org.pulldesk.Pulldesk)
install(FILES linux/${id}.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES linux/${id}.metainfo.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/metainfo")
install(FILES ../resources/icons/pulldesk.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" RENAME ${id}.svg)
install(FILES linux/pulldesk.1 linux/pulldesk-cli.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES linux/pulldesk.service DESTINATION lib/systemd/user)

set(CPACK_GENERATOR DEB)
set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/FollowDebianPolicy.cmake")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "${PULLDESK_MAINTAINER}")
set(CPACK_DEBIAN_PACKAGE_SECTION net)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
Pulldesk pulls RFIs, submittals, drawings and other construction documents
from Procore, Autodesk, Bluebeam and plain web addresses into an archive of
revisions. It retries what fails, and lists the rest with its reason.

This package holds the window and the command line.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so the linker's records do not show them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "ca-certificates, libqt6sql6-psql, libqt6sql6-sqlite, libqt6svg6, libsecret-1-0, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gnome-keyring | kwalletmanager | keepassxc, qt6-wayland, xdg-utils")
