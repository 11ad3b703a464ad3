#include "core/store/HeldView.h"

#include "core/store/AccountStore.h"
#include "core/store/Database.h"
#include "core/store/HoldStore.h"

namespace pulldesk {

namespace {

/// Pulls or documents that the same holds concern.
struct HeldGroup
{
    Host host;
    std::optional<AccountId> account;
    QString project;
    bool waitsForProxy = false;
};

void readFrom(Rows& rows, HeldGroup& group)
{
    rows.read(group.host, group.account, group.project, group.waitsForProxy);
}

bool lacksSubjects(const Held& held)
{
    return held.projects.isEmpty() && held.hold.scope != HoldScope::everything()
           && held.hold.scope != HoldScope::archive();
}

void addSubjects(Held& held, const QList<HeldGroup>& groups, const QList<Account>& accounts)
{
    const HoldScope& scope = held.hold.scope;
    for (const Account& account : accounts) {
        if (scope == HoldScope::of(account))
            held.accounts << account.name;
    }
    for (const HeldGroup& group : groups) {
        const auto account = std::ranges::find(accounts, group.account.value_or(AccountId()), &Account::id);
        const bool hasAccount = account != accounts.cend();
        if (scope == HoldScope::of(group.host) || (hasAccount && scope == HoldScope::of(*account))
            || (group.waitsForProxy && scope == HoldScope::proxy())) {
            held.projects << group.project;
            if (hasAccount)
                held.accounts << account->name;
        }
    }
    for (QStringList* names : {&held.accounts, &held.projects}) {
        names->removeDuplicates();
        names->sort(Qt::CaseInsensitive);
    }
}

} // namespace

QList<Held> readHeld(Database& database)
{
    QList<Held> all;
    for (const Hold& hold : HoldStore(database).all())
        all << Held{hold};

    // Pulls come first: they are fewer, and know the host that a redirect has led to.
    for (const QString& sql :
         {u"SELECT DISTINCT p.host, p.account_id, d.project, p.wait_reason IS 'proxy' "
          "FROM pulls p CROSS JOIN documents d ON d.id = p.document_id"_s,
          u"SELECT DISTINCT host, account_id, project, 0 FROM documents WHERE pulling AND listed"_s}) {
        if (std::ranges::none_of(all, lacksSubjects))
            break;
        const QList<HeldGroup> groups = database.query(sql).all<HeldGroup>();
        const QList<Account> accounts = AccountStore(database).all();
        for (Held& held : all) {
            if (lacksSubjects(held))
                addSubjects(held, groups, accounts);
        }
    }
    return all;
}

} // namespace pulldesk
