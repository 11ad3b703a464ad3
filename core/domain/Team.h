#pragma once

#include "core/domain/Ids.h"
#include "core/domain/Text.h"

#include <optional>

namespace pulldesk {

using MemberId = Id<struct MemberTag>;

/// A data folder that belongs to a team.
struct Member
{
    MemberId id;
    QString person;
    QString computer;
    bool isOnline = false; ///< Pulldesk runs there, and could pull.
    bool isPreferred = false;
    bool isPuller = false;
    bool isThisOne = false;

    QString name() const { return Tr::tr("%1 on %2").arg(person, computer); }
    friend bool operator==(const Member&, const Member&) = default;
};

inline QString describePuller(const std::optional<Member>& puller)
{
    if (!puller)
        return Tr::tr("Nobody is pulling for the team");
    return puller->isThisOne ? Tr::tr("This workstation pulls for the team")
                             : Tr::tr("%1 pulls for the team").arg(puller->name());
}

/// How well a running member is suited to be the puller, who makes way for any of a higher rank.
enum class Rank { WithoutArchive, OneCommand, Ordinary, Preferred };

} // namespace pulldesk
