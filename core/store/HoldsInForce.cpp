#include "core/store/HoldsInForce.h"

#include "core/store/AccountStore.h"
#include "core/store/Database.h"
#include "core/store/HoldStore.h"

namespace pulldesk {

HoldsInForce::HoldsInForce(Database& database, Instant now)
{
    QList<Account> accounts;
    std::tie(m_holds, accounts) =
        database.readAtOnce([&] { return HoldStore(database).all(); }, [&] { return AccountStore(database).all(); });
    // With no engine running, nobody has removed those that have run out.
    m_holds.removeIf([&](const Hold& hold) { return hold.isVendorWait() && hold.until <= now; });
    for (const Account& account : std::as_const(accounts))
        m_accountScopes.insert(account.id, HoldScope::of(account));
}

std::optional<Hold> HoldsInForce::on(const Pull& pull, std::optional<AccountId> account) const
{
    if (pull.state == PullState::Running)
        return std::nullopt;
    // A file that is whole needs nothing but the archive.
    QList<HoldScope> scopes = pull.state == PullState::Publishing
                                  ? QList{HoldScope::archive()}
                                  : QList{HoldScope::everything(), m_accountScopes.value(account.value_or(AccountId())),
                                          HoldScope::archive(), HoldScope::of(pull.host)};
    if (pull.waitReason == WaitReason::Proxy)
        scopes.insert(1, HoldScope::proxy());
    for (const HoldScope& scope : std::as_const(scopes)) {
        const auto found = std::ranges::find(m_holds, scope, &Hold::scope);
        if (found != m_holds.end() && (found->bytesNeeded == 0 || pull.bytesNeeded > 0))
            return *found;
    }
    return std::nullopt;
}

} // namespace pulldesk
