#include "core/store/SettingsStore.h"

#include "core/domain/Text.h"
#include "core/store/RowMappers.h"

#include <QDir>
#include <QSettings>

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

bool isOwnSetting(const QString& key)
{
    return key.startsWith("proxy-"_L1) || key == "archive-dir"_L1 || key == "ca-file"_L1 || key == "secret-store"_L1
           || key == keyOf(Memo::SyncedArchive);
}

/// A null `value` removes it.
bool writeOwnSetting(const QString& path, const QString& key, const QVariant& value)
{
    QSettings file(path, QSettings::IniFormat);
    file.beginGroup(SettingsStore::ownGroup);
    value.isNull() ? file.remove(key) : file.setValue(key, value);
    file.sync();
    return file.status() == QSettings::NoError;
}

} // namespace

SettingsStore::Values SettingsStore::rows()
{
    return m_db.query(u"SELECT key, value FROM settings"_s).byKey<QString, QString>();
}

SettingsStore::Values SettingsStore::own()
{
    Values values;
    if (!m_db.team()) {
        values = rows();
        values.removeIf([](Values::iterator entry) { return !isOwnSetting(entry.key()); });
        return values;
    }
    QSettings file(m_db.team()->localFile, QSettings::IniFormat);
    file.beginGroup(ownGroup);
    for (const QString& key : file.childKeys())
        values.insert(key, file.value(key).toString());
    return values;
}

void SettingsStore::replaceOwnRows(const Values& values)
{
    for (const QString& key : rows().keys()) {
        if (isOwnSetting(key))
            m_db.execute(u"DELETE FROM settings WHERE key = ?"_s, key);
    }
    for (auto each = values.cbegin(); each != values.cend(); ++each)
        write(each.key(), each.value());
}

Settings SettingsStore::load()
{
    Values stored = rows();
    if (m_db.team())
        stored.insert(own());

    Settings settings;
    forEachSetting(settings, [&](const QString& key, auto& member) {
        try {
            if (stored.contains(key))
                fromSql(stored.value(key), member);
        } catch (const StoreError&) {
            if (!m_db.team() || !isOwnSetting(key))
                throw;
            throw StoreError(Tr::tr("In %1, \"%2\" is no value for %3. Correct that line, or remove it.")
                                 .arg(QDir::toNativeSeparators(m_db.team()->localFile), stored.value(key), key),
                             false);
        }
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
    m_db.execute(upsert(u"policies"_s, u"type"_s,
                        u"max_attempts, connect_timeout, read_timeout, base_delay, max_backoff, "
                        "jitter, long_wait, require_idempotency, repoll_after"_s),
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
    m_db.execute(upsert(u"register_layouts"_s, u"key"_s, u"choices"_s), layout, choices);
}

QString SettingsStore::memo(Memo which)
{
    if (m_db.team() && isOwnSetting(keyOf(which)))
        return own().value(keyOf(which));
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

void SettingsStore::forgetTheMoment()
{
    setFlag(Memo::EngineRunning, false);
    setFlag(Memo::ArchiveResumed, false);
}

void SettingsStore::write(const QString& key, const QString& value)
{
    if (!m_db.team() || !isOwnSetting(key))
        return m_db.execute(upsert(u"settings"_s, u"key"_s, u"value"_s), key, value);

    const QString path = m_db.team()->localFile;
    const Values old = own();
    if (old.contains(key) && old.value(key) == value)
        return;
    m_db.transact([&] {
        m_db.onRollback(
            [path, key, old] { writeOwnSetting(path, key, old.contains(key) ? toSql(old[key]) : QVariant()); });
        if (!writeOwnSetting(path, key, toSql(value)))
            throw StoreError(Tr::tr("%1 cannot be written.").arg(QDir::toNativeSeparators(path)), false);
    });
}

} // namespace pulldesk
