#include "core/store/AccountStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto accountFields = "name, kind, grant_type, region, base_url, auth_url, token_url, scope, token_env, "
                               "token_header, client_id, client_secret_env, company, redirect_uri, secret_key, "
                               "user_name"_L1;

QString selectAccounts(const QString& rest)
{
    return "SELECT id, "_L1 + accountFields + " FROM accounts "_L1 + rest;
}

} // namespace

static void readFrom(Rows& rows, Account& account)
{
    rows.read(account.id, account.name, account.kind, account.grant, account.region, account.baseUrl, account.authUrl,
              account.tokenUrl, account.scope, account.tokenEnv, account.tokenHeader, account.clientId,
              account.clientSecretEnv, account.company, account.redirectUri, account.secretKey, account.user);
}

static void readFrom(Rows& rows, Quota& quota)
{
    rows.read(quota.remaining, quota.limit, quota.resetsAt);
}

QList<Account> AccountStore::all()
{
    return m_db.query(selectAccounts(u"ORDER BY name COLLATE NOCASE"_s)).all<Account>();
}

std::optional<Account> AccountStore::find(AccountId id)
{
    return m_db.query(selectAccounts(u"WHERE id = ?"_s), id).first<Account>();
}

std::optional<Account> AccountStore::findByName(const QString& name)
{
    return m_db.query(selectAccounts(u"WHERE name = ? COLLATE NOCASE"_s), name).first<Account>();
}

AccountId AccountStore::save(const Account& account)
{
    const bool isNew = account.id == AccountId();
    const QString sql = isNew ? u"INSERT INTO accounts (%1) VALUES (%2) RETURNING id"_s
                              : u"UPDATE accounts SET (%1) = (%2) WHERE id = ? RETURNING id"_s;
    const QVariantList values =
        sqlValues(account.name, account.kind, account.grant, account.region, account.baseUrl, account.authUrl,
                  account.tokenUrl, account.scope, account.tokenEnv, account.tokenHeader, account.clientId,
                  account.clientSecretEnv, account.company, account.redirectUri, account.secretKey, account.user);
    return m_db
        .queryWith(sql.arg(accountFields, placeholders(values.size())), isNew ? values : values + sqlValues(account.id))
        .one<AccountId>();
}

void AccountStore::remove(AccountId id)
{
    m_db.execute(u"DELETE FROM accounts WHERE id = ?"_s, id);
}

qint64 AccountStore::signIns(AccountId id)
{
    return m_db.query(u"SELECT sign_ins FROM accounts WHERE id = ?"_s, id).first<qint64>().value_or(0);
}

void AccountStore::countSignIn(AccountId id)
{
    m_db.execute(u"UPDATE accounts SET sign_ins = sign_ins + 1 WHERE id = ?"_s, id);
}

QHash<AccountId, Quota> AccountStore::quotas()
{
    return m_db
        .query(
            u"SELECT id, quota_remaining, quota_limit, quota_resets_at FROM accounts WHERE quota_remaining IS NOT NULL"_s)
        .byKey<AccountId, Quota>();
}

void AccountStore::setQuota(AccountId id, const Quota& quota)
{
    m_db.execute(u"UPDATE accounts SET quota_remaining = ?, quota_limit = ?, quota_resets_at = ? WHERE id = ?"_s,
                 quota.remaining, quota.limit, quota.resetsAt, id);
}

} // namespace pulldesk
