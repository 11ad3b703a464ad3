#pragma once

#include "core/domain/Account.h"
#include "core/domain/Quota.h"

namespace pulldesk {

class Database;

/// Accounts, without their secrets.
class AccountStore
{
public:
    explicit AccountStore(Database& database)
        : m_db(database)
    {
    }

    QList<Account> all();
    std::optional<Account> find(AccountId id);
    /// Case does not matter.
    std::optional<Account> findByName(const QString& name);
    /// Adds it if it has no id yet.
    AccountId save(const Account& account);
    void remove(AccountId id);

    /// Rises whenever the account may have new secrets, which tells an engine to drop the token that it holds.
    qint64 signIns(AccountId id);
    void countSignIn(AccountId id);

    /// The latest that the vendor stated, for people to see.
    QHash<AccountId, Quota> quotas();
    void setQuota(AccountId id, const Quota& quota);

private:
    Database& m_db;
};

} // namespace pulldesk
