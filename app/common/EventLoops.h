#pragma once

#include <QByteArray>

namespace pulldesk {

/// Call it before any thread starts. GLib's event loop makes a system call for each event that is posted to it, and
/// only the main thread needs it, for the keychain.
inline void keepGlibToMainThread()
{
#ifdef Q_OS_LINUX
    qputenv("QT_NO_THREADED_GLIB", "1");
#endif
}

} // namespace pulldesk
