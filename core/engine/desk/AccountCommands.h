#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// Adding, changing and removing accounts. Secrets are not handled here; see AccountSetup.
class AccountCommands
{
public:
    explicit AccountCommands(DeskContext& context);

    /// Checks that the account is complete, and gives it its name in the secret store. Saves nothing.
    static Result<Account> prepare(Account account);

    /// The same, and that save() would take it as things stand.
    Result<Account> check(const Account& account) const;
    /// Adds the account, or replaces the one with its id.
    Result<Account> save(const Account& account);
    /// Its documents and their files stay, but are no longer pulled.
    Result<void> remove(AccountId id);
    /// After a new sign-in or a passing test: ends the account's hold, and re-enqueues its dead letter.
    Result<void> noteSignedIn(AccountId id);
    /// Holds a host that asked for a wait outside any pull.
    Result<void> noteWait(const Hold& hold);

    Result<Account> byName(const QString& name) const;

private:
    /// Stops the documents of an account that is being removed. Within a transaction.
    void retire(const QList<DocumentId>& documents);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
