#pragma once

#include "core/domain/Result.h"

#include <QUrl>

namespace pulldesk::ui {

/// Hands a web page, a letter or a local path to the desktop. It refuses any other kind of address.
bool openLink(const QUrl& url);

/// What to open for `path`: itself if it is a folder or a known kind of document, and else its folder, as a vendor
/// chooses the names of files and one may be a program. It touches the disk.
Result<QUrl> safeToOpen(const QString& path);

} // namespace pulldesk::ui
