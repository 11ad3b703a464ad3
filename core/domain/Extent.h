#pragma once

namespace pulldesk {

/// How much of a list is asked for.
enum class Extent {
    Whole,
    Start, ///< As many of its first rows as are quick to find, which may be none. It is only for showing.
};

/// A start has no more rows than this.
constexpr int longestStart = 60;

} // namespace pulldesk
