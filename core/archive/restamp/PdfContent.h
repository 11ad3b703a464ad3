#pragma once

#include "core/archive/restamp/Budget.h"

#include <QByteArrayView>

namespace pulldesk::restamp {

/// Whether the same objects can be reached from both trailers, stamps aside. Throws where there is doubt.
bool haveSamePdfContent(QByteArrayView stored, QByteArrayView received, Budget& budget);

} // namespace pulldesk::restamp
