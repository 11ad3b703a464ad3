#pragma once

#include "core/engine/team/Membership.h"

// The steps that need the secret store, for both programs. Each calls back unless `context` is gone.

namespace pulldesk {

/// Gives `folder` its team's password, and calls back at once if none is stored. What cannot be read is named in
/// `problem`.
void unlockTeam(const DataFolder& folder, QObject* context, const std::function<void(const QString& problem)>& done);

/// changeMembership() on another thread, with the request's password stored before it, and forgotten if that fails.
void changeTeam(const DataFolder& folder, const TeamRequest& request, QObject* context,
                const std::function<void(const Result<TeamOutcome>&)>& done);

} // namespace pulldesk
