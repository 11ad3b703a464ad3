#include "core/store/SettingsStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

/// Calls `visit` with the stored name and the member of each setting.
template<typename AnySettings, typename Visit>
void forEachSetting(AnySettings& settings, Visit visit)
{
    visit(u"archive-dir"_s, settings.archiveDir);
    visit(u"max-parallel"_s, settings.maxParallel);
    visit(u"max-per-host"_s, settings.maxPerHost);
    visit(u"max-segments"_s, settings.maxSegments);
    visit(u"max-file-size"_s, settings.maxFileSize);
    visit(u"name-template"_s, settings.nameTemplate);
    visit(u"folder-template"_s, settings.folderTemplate);
    visit(u"proxy-mode"_s, settings.proxy.mode);
    visit(u"proxy-host"_s, settings.proxy.host);
    visit(u"proxy-port"_s, settings.proxy.port);
    visit(u"proxy-user"_s, settings.proxy.user);
    visit(u"ca-file"_s, settings.caFile);
    visit(u"secret-store"_s, settings.secretStorage);
}

} // namespace

Settings SettingsStore::load()
{
    QHash<QString, QString> stored;
    for (auto rows = m_db.query(u"SELECT key, value FROM settings"_s); rows.next();) {
        QString key;
        rows.read(key);
        rows.read(stored[key]);
    }
    Settings settings;
    forEachSetting(settings, [&](const QString& key, auto& member) {
        if (stored.contains(key))
            fromSql(stored.value(key), member);
    });
    return settings;
}

void SettingsStore::save(const Settings& settings)
{
    m_db.transact([&] {
        forEachSetting(settings, [&](const QString& key, const auto& member) { write(key, toSql(member).toString()); });
    });
}

Policies SettingsStore::policies()
{
    Policies policies;
    auto rows =
        m_db.query(u"SELECT type, max_attempts, connect_timeout, read_timeout, base_delay, max_backoff, jitter, "
                   "long_wait, require_idempotency, repoll_after FROM policies"_s);
    while (rows.next()) {
        DocumentType type{};
        PolicyFields fields;
        rows.read(type, fields.maxAttempts, fields.timeouts.connect, fields.timeouts.read, fields.baseDelay,
                  fields.maxBackoff, fields.jitter, fields.longWait, fields.requireIdempotency, fields.repollAfter);
        const auto policy = RetryPolicy::create(fields);
        if (!policy)
            refuseStoredValue(policy.error().message);
        policies[type] = *policy;
    }
    return policies;
}

void SettingsStore::savePolicy(DocumentType type, const RetryPolicy& policy)
{
    m_db.execute(u"REPLACE INTO policies (type, max_attempts, connect_timeout, read_timeout, base_delay, max_backoff, "
                 "jitter, long_wait, require_idempotency, repoll_after) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
                 type, policy->maxAttempts, policy->timeouts.connect, policy->timeouts.read, policy->baseDelay,
                 policy->maxBackoff, policy->jitter, policy->longWait, policy->requireIdempotency, policy->repollAfter);
}

QString SettingsStore::registerChoices(const QString& layout)
{
    return m_db.query(u"SELECT choices FROM register_layouts WHERE key = ?"_s, layout)
        .first<QString>()
        .value_or(QString());
}

void SettingsStore::setRegisterChoices(const QString& layout, const QString& choices)
{
    m_db.execute(u"REPLACE INTO register_layouts (key, choices) VALUES (?, ?)"_s, layout, choices);
}

QString SettingsStore::memo(Memo which)
{
    return m_db.query(u"SELECT value FROM settings WHERE key = ?"_s, which).first<QString>().value_or(QString());
}

void SettingsStore::setMemo(Memo which, const QString& value)
{
    write(keyOf(which), value);
}

void SettingsStore::setFlag(Memo which, bool value)
{
    if (flag(which) != value)
        setMemo(which, value ? u"1"_s : QString());
}

void SettingsStore::write(const QString& key, const QString& value)
{
    m_db.execute(u"REPLACE INTO settings (key, value) VALUES (?, ?)"_s, key, value);
}

} // namespace pulldesk
