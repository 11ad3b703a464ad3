#pragma once

#include "core/accounts/SecretStore.h"
#include "core/domain/Clock.h"
#include "core/http/NetworkSetup.h"
#include "core/http/RequestGate.h"

namespace pulldesk {

/// What the account classes work with. `lockDir` holds the lock files that keep processes from refreshing at once.
struct AccountServices
{
    Clock& clock;
    std::shared_ptr<SecretStore> secrets;
    NetworkSetup network;
    QString lockDir;
    std::shared_ptr<RequestGate>
        tokenGate; ///< Every token request passes it. Shared, as a renewal can outlast its owner.
};

} // namespace pulldesk
