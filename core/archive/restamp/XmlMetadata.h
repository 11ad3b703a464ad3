#pragma once

#include <QByteArray>

namespace pulldesk::restamp {

/// Whether two XMP packets say the same, dates, ids and the producing program aside. Throws where there is doubt.
bool haveSameXmp(const QByteArray& stored, const QByteArray& received);
/// The same for an Office file's docProps/core.xml or app.xml.
bool haveSameOfficeProperties(const QByteArray& stored, const QByteArray& received);

} // namespace pulldesk::restamp
