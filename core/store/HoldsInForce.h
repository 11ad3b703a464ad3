#pragma once

#include "core/domain/Hold.h"
#include "core/domain/Pull.h"

#include <QHash>

namespace pulldesk {

class Database;

/// The holds that are in force, and which of them keeps a pull from going on.
class HoldsInForce
{
public:
    HoldsInForce(Database& database, Instant now);

    const QList<Hold>& all() const { return m_holds; }
    std::optional<Hold> on(const Pull& pull, std::optional<AccountId> account) const;

private:
    QList<Hold> m_holds;
    QHash<AccountId, HoldScope> m_accountScopes;
};

} // namespace pulldesk
