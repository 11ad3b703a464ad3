#pragma once

#include <QUrl>

// Whoever has a signed link can fetch its file. Vendors put the signature anywhere and call it anything, so it is told
// by its shape, and a doubtful part counts as one.

namespace pulldesk {

/// The query values and path segments that are long enough to be a signature, as the link spells them. A file name
/// with an extension is never among them.
QByteArrayList possibleSignatures(const QUrl& link);

/// Whether redactedLink() would take anything out.
bool mayBeSigned(const QUrl& link);

/// Without the query, and with "(hidden)" for each path segment that may be a signature.
QUrl redactedLink(const QUrl& link);

/// The same for every web address in a text.
QString withRedactedLinks(const QString& text);

/// Equal for links that differ only in their signature. Here a doubtful part is kept, as it may tell two files apart.
QString linkKey(const QUrl& link);
bool isSameLink(const QUrl& a, const QUrl& b);

} // namespace pulldesk
