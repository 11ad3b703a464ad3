#pragma once

#include "core/engine/team/Membership.h"
#include "tests/support/EngineFixture.h"

namespace pulldesk::test {

/// Another workstation in the fixture's team, on the same clock.
struct Colleague
{
    explicit Colleague(EngineFixture& f)
        : folder(joined(f))
        , desk(folder, f.clock, u"sam"_s)
        , engine(folder, f.clock, {.seed = 2, .longestSilence = 1h})
    {
    }

    static DataFolder joined(EngineFixture& f)
    {
        DataFolder folder(f.scratchPath(u"colleague"_s));
        const TeamRequest request{.url = f.database.url(), .archiveDir = f.archivePath()};
        must(changeMembership(folder, request, {}, f.clock));
        Desk desk(folder, f.clock);
        Settings settings = desk.settings.current();
        settings.proxy.mode = ProxyChoice::Mode::None;
        must(desk.settings.save(settings));
        return folder;
    }

    DataFolder folder;
    Desk desk;
    Engine engine;
};

} // namespace pulldesk::test
