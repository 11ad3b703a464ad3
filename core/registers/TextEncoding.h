#pragma once

#include "core/domain/Result.h"

namespace pulldesk {

/// Reads UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. Refuses bytes that are not text.
/// `encoding` names another, such as "windows-1250", for bytes without a mark.
Result<QString> decodeText(const QByteArray& bytes, const QString& encoding = {});

} // namespace pulldesk
