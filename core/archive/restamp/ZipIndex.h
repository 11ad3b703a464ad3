#pragma once

#include <QByteArrayView>

namespace pulldesk::restamp {

/// Doubts a ZIP that does not end with its one directory, or whose headers libzip could not read within the limits.
/// libzip reads them all as it opens a file, so this comes first.
void checkZipIndex(QByteArrayView file);

/// Whether a reader could take something else near the end for the end record, such as that of a stored ZIP inside.
bool hasRivalEndRecord(QByteArrayView file);

} // namespace pulldesk::restamp
