#pragma once

#include "core/domain/Result.h"

#include <QList>

#include <functional>

namespace pulldesk {

struct ZipMember
{
    QString name; ///< Within the zip, with '/'.
    QString file; ///< Where its bytes are now.
};

/// The zip appears whole or not at all. It blocks, for as long as `goesOn` says so.
Result<void> writeZip(const QString& path, const QList<ZipMember>& members, std::function<bool()> goesOn);

} // namespace pulldesk
