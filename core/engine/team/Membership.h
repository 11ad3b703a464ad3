#pragma once

#include "core/domain/Team.h"
#include "core/engine/DataFolder.h"
#include "core/engine/KeptPassword.h"

// A data folder's way into a team and out of it. All of it blocks, and a kill at any point loses nothing.

namespace pulldesk {

struct Stores;

struct TeamRequest
{
    enum class Kind {
        Create,
        Join, ///< For the folder's own team: takes a new address or password.
        Leave,
        Restore, ///< Puts `backup` in the place of the team's records.
    };

    Kind kind = Kind::Join;
    QUrl url;
    QString password;
    QString archiveDir;        ///< To join: this workstation's path to the archive, if it is not found by itself.
    bool setsOwnAside = false; ///< To join although the folder has documents.
    QString backup;            ///< To leave with this, where the server is gone.
};

struct TeamOutcome
{
    QString advice;                ///< What the person must know or do next.
    QString kept;                  ///< The file that has the records which were replaced.
    PasswordEntry droppedPassword; ///< For the caller to forget.
};

/// Refuses what changeMembership() would, as things stand, and changes nothing. Tells where a password belongs.
Result<SecretStorage> checkMembershipChange(const DataFolder& folder, const TeamRequest& request);

/// No engine may run on the folder. `kept` is where the request's password has been stored.
Result<TeamOutcome> changeMembership(const DataFolder& folder, const TeamRequest& request, const PasswordEntry& kept,
                                     const Clock& clock);

/// Lists this data folder among the team's members.
Member enrol(Stores& stores);

/// PULLDESK_TEAM_PASSWORD, which goes before a stored one.
QString teamPasswordFromEnvironment();

} // namespace pulldesk
