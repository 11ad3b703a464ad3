#pragma once

#include <QtGlobal>

#include <functional>

namespace pulldesk {

/// Told how many files are done, and told again while a large one is read. Returning false cancels. May be empty.
using Progress = std::function<bool(qint64 done, qint64 total)>;

} // namespace pulldesk
