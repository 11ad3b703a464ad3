#pragma once

#include "core/archive/restamp/Budget.h"

#include <QByteArray>

#include <functional>

namespace pulldesk::restamp {

using SameContent = std::function<bool(const QByteArray& stored, const QByteArray& received)>;

/// Whether two ZIP or Office files have the same entries. `haveSameContent` decides for entries whose bytes differ.
/// Throws where there is doubt.
bool haveSameZipContent(QByteArrayView stored, QByteArrayView received, Budget& budget,
                        const SameContent& haveSameContent);

} // namespace pulldesk::restamp
