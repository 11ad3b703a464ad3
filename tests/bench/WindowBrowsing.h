#pragma once

#include "tests/bench/WindowStage.h"

namespace pulldesk::test {

/// The window on a history, and on one of a tenth of its size.
struct Stages
{
    Stage* large = nullptr;
    Stage* small = nullptr; ///< A team has none.
};

/// Switches pages, and works each table's search, filters, columns and groupings.
void timeBrowsing(const Stages& stages, Verdicts& verdicts);

/// The same on one data folder, whose database is a team's, with a verdict for each page.
void timeTeamBrowsing(Stage& stage, Verdicts& verdicts);

} // namespace pulldesk::test
