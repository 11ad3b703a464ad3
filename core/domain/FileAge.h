#pragma once

#include <QDateTime>
#include <QFileInfo>

namespace pulldesk {

/// Whether a working file is so old that its writer must have died. One whose time cannot be read is not: it may have
/// gone since it was listed, and be made anew at any moment.
inline bool isAbandoned(const QFileInfo& file)
{
    const QDateTime modified = file.lastModified();
    return modified.isValid() && modified < QDateTime::currentDateTimeUtc().addDays(-1);
}

} // namespace pulldesk
