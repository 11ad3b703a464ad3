#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"
#include "core/archive/FolderTemplate.h"
#include "core/archive/SyncFolder.h"
#include "core/domain/ProxyText.h"
#include "core/engine/KeptPassword.h"
#include "core/engine/evidence/ArchiveMove.h"

#include <QDir>

namespace pulldesk::cli {
namespace {

int toCount(qint64 number)
{
    return int(std::clamp<qint64>(number, -1, std::numeric_limits<int>::max()));
}

Result<std::optional<Duration>> parseDurationOrOff(QStringView text)
{
    if (text.compare("off"_L1, Qt::CaseInsensitive) == 0)
        return std::optional<Duration>();
    const auto duration = parseDuration(text);
    if (!duration)
        return duration.error();
    return std::optional(*duration);
}

PolicyFields withOptions(const Invocation& call, PolicyFields fields)
{
    fields.maxAttempts = toCount(call.value("max-attempts", parseNumber).value_or(fields.maxAttempts));
    fields.timeouts.connect = call.value("connect-timeout", parseDuration).value_or(fields.timeouts.connect);
    fields.timeouts.read = call.value("read-timeout", parseDuration).value_or(fields.timeouts.read);
    fields.baseDelay = call.value("base-delay", parseDuration).value_or(fields.baseDelay);
    fields.maxBackoff = call.value("max-backoff", parseDuration).value_or(fields.maxBackoff);
    fields.jitter = call.value("jitter", parseKey<Jitter>).value_or(fields.jitter);
    fields.longWait = call.value("long-wait", parseKey<LongWait>).value_or(fields.longWait);
    fields.requireIdempotency = call.value("require-idempotency", parseBool).value_or(fields.requireIdempotency);
    fields.repollAfter = call.value("repoll-after", parseDurationOrOff).value_or(fields.repollAfter);
    return fields;
}

void showOrSetPolicies(Invocation& call)
{
    const QString which = call.arguments().value(0, u"all"_s);
    const QList<DocumentType> types = which.compare("all"_L1, Qt::CaseInsensitive) == 0
                                          ? typesInStableOrder()
                                          : QList{require(parseDocumentType(which))};
    const Policies stored = call.desk().settings.policies();
    QList<std::pair<DocumentType, RetryPolicy>> changed;
    QJsonArray records;
    for (const DocumentType type : types) {
        const RetryPolicy policy = require(RetryPolicy::create(withOptions(call, stored[type].fields())));
        if (policy.fields() != stored[type].fields())
            changed.emplace_back(type, policy);
        records << policyJson(type, policy);
    }
    if (!changed.isEmpty() && call.arguments().isEmpty())
        throw Refusal{Tr::tr("Name the type whose policy is to change, or all.")};
    if (!changed.isEmpty())
        require(call.desk().settings.savePolicies(changed));
    call.output().list(records,
                       {{"document_type", Tr::tr("Type")},
                        {"max_attempts", Tr::tr("Attempts")},
                        {"connect_timeout", Tr::tr("Connect (s)")},
                        {"read_timeout", Tr::tr("Read (s)")},
                        {"base_delay", Tr::tr("Base delay (s)")},
                        {"max_backoff", Tr::tr("Max backoff (s)")},
                        {"jitter", Tr::tr("Jitter")},
                        {"long_wait", Tr::tr("Long wait")},
                        {"require_idempotency", Tr::tr("Idempotency")},
                        {"repoll_after", Tr::tr("Re-poll (s)")}},
                       {});
    call.finish();
}

/// All that `config` shows.
struct Config : Settings
{
    QString heartbeatUrl;
};

Config configOf(Desk& desk)
{
    return {desk.settings.current(), desk.alerts.heartbeatUrl()};
}

struct ConfigKey
{
    QLatin1StringView name;
    QJsonValue (*get)(const Config&);
    void (*set)(Config&, const QString&);
};

QList<ConfigKey> configKeys()
{
    using Json = QJsonValue;
    return {
        {"archive-dir"_L1, [](const Config& all) { return Json(QDir::toNativeSeparators(all.archiveDir)); },
         [](Config& all, const QString& text) { all.archiveDir = text; }},
        {"max-parallel"_L1, [](const Config& all) { return Json(all.maxParallel); },
         [](Config& all, const QString& text) { all.maxParallel = toCount(require(parseNumber(text))); }},
        {"max-per-host"_L1, [](const Config& all) { return Json(all.maxPerHost); },
         [](Config& all, const QString& text) { all.maxPerHost = toCount(require(parseNumber(text))); }},
        {"max-segments"_L1, [](const Config& all) { return Json(all.maxSegments); },
         [](Config& all, const QString& text) { all.maxSegments = toCount(require(parseNumber(text))); }},
        {"max-file-size"_L1, [](const Config& all) { return Json(all.maxFileSize); },
         [](Config& all, const QString& text) { all.maxFileSize = require(parseSize(text)); }},
        {"name-template"_L1, [](const Config& all) { return Json(all.nameTemplate); },
         [](Config& all, const QString& text) { all.nameTemplate = text; }},
        {"folder-template"_L1, [](const Config& all) { return Json(all.folderTemplate); },
         [](Config& all, const QString& text) { all.folderTemplate = text; }},
        {"proxy"_L1, [](const Config& all) { return Json(formatProxy(all.proxy)); },
         [](Config& all, const QString& text) { all.proxy = require(parseProxy(text)).choice; }},
        {"ca-file"_L1,
         [](const Config& all) { return all.caFile.isEmpty() ? Json() : QDir::toNativeSeparators(all.caFile); },
         [](Config& all, const QString& text) { all.caFile = text == "none"_L1 ? QString() : text; }},
        {"secret-store"_L1, [](const Config& all) { return Json(keyOf(all.secretStorage)); },
         [](Config& all, const QString& text) { all.secretStorage = require(parseKey<SecretStorage>(text)); }},
        {"heartbeat-url"_L1, [](const Config& all) { return all.heartbeatUrl.isEmpty() ? Json() : all.heartbeatUrl; },
         [](Config& all, const QString& text) { all.heartbeatUrl = text == "none"_L1 ? QString() : text; }},
    };
}

void showConfig(Invocation& call, const QList<ConfigKey>& keys)
{
    const Config settings = configOf(call.desk());
    QJsonObject record;
    QJsonArray rows;
    for (const ConfigKey& key : keys) {
        record[key.name] = key.get(settings);
        rows << QJsonObject{{u"key"_s, key.name}, {u"value"_s, key.get(settings)}};
    }
    call.output().result(record, {});
    call.output().table(rows, {{"key", Tr::tr("Setting")}, {"value", Tr::tr("Value")}});
    call.finish();
}

void warnIfSynced(Invocation& call)
{
    if (const auto service = syncServiceOf(call.desk().queries.archive().root()))
        call.output().warn(syncedArchiveWarning(*service));
}

void moveArchiveTo(Invocation& call, const ConfigKey& key, const QString& folder)
{
    const MovedArchive moved = require(moveArchive(call.desk(), folder, [&call](qint64 done, qint64 total) {
        call.output().progress(Tr::tr("Copied %L1 of %L2 files").arg(done).arg(total));
        return true;
    }));
    call.output().progress({});
    call.output().say(moved.summary());
    warnIfSynced(call);
    showConfig(call, {key});
}

void setFolderTemplate(Invocation& call, const Settings& settings)
{
    Desk& desk = call.desk();
    const FolderTemplate folders = require(FolderTemplate::parse(settings.folderTemplate));
    if (!call.has("dry-run"))
        require(desk.settings.save(settings));
    QStringList lines = desk.settings.previewFolders(folders);
    lines.prepend(Tr::tr("With %1, files go to folders such as:").arg(folders.toString()));
    if (call.has("move") && !call.has("dry-run"))
        require(desk.settings.refileAll());
    else if (desk.queries.hasRevisions())
        lines << Tr::tr("Stored files stay where they are, unless you add --move.");
    finishAfterMoves(call, {{u"folder-template"_s, desk.settings.current().folderTemplate}}, lines.join(u'\n'));
}

void showOrSetConfig(Invocation& call)
{
    const QList<ConfigKey> keys = configKeys();
    if (call.arguments().isEmpty())
        return showConfig(call, keys);
    const auto found =
        std::ranges::find_if(keys, [&](const ConfigKey& key) { return key.name == call.arguments().first(); });
    if (found == keys.end())
        throw Refusal{
            Tr::tr("There is no setting \"%1\". To list them: pulldesk-cli config").arg(call.arguments().first())};
    const ConfigKey key = *found;
    if (call.arguments().size() == 1)
        return showConfig(call, {key});

    Config settings = configOf(call.desk());
    const QString& text = call.arguments().last();
    key.set(settings, text);
    if (key.name == "folder-template"_L1)
        return setFolderTemplate(call, settings);
    if (call.has("dry-run") || (call.has("move") && key.name != "archive-dir"_L1))
        throw Refusal{Tr::tr("--move goes with archive-dir or folder-template, and --dry-run with folder-template.")};
    if (call.has("move"))
        return moveArchiveTo(call, key, text);
    if (key.name == "heartbeat-url"_L1) {
        require(call.desk().alerts.setHeartbeatUrl(settings.heartbeatUrl));
        return showConfig(call, {key});
    }
    const auto save = [&call, settings, key](const std::optional<QString>& proxyPasswordKey) {
        const SavedSettings saved = require(call.desk().settings.save(settings, proxyPasswordKey));
        if (saved.leavesFilesBehind)
            call.output().warn(
                saved.warning + u' '
                + Tr::tr("To have Pulldesk move them, set the old folder again, and then the new one with --move."));
        else if (!saved.warning.isEmpty())
            call.output().warn(saved.warning);
        if (key.name == "archive-dir"_L1)
            warnIfSynced(call);
        forgetPassword(saved.droppedPassword, call.folder(), &call,
                       [&call, key] { call.guard([&] { showConfig(call, {key}); }); });
    };
    if (key.name != "proxy"_L1)
        return save({});
    storePassword(settings.secretStorage, call.folder(), require(parseProxy(text)).password, &call,
                  [&call, save](const Result<PasswordEntry>& entry) { call.guard([&] { save(require(entry).key); }); });
}

} // namespace

QList<Command> settingCommands()
{
    return {
        {u"policy"_s,
         u"[TYPE | all]"_s,
         0,
         1,
         Tr::tr("Show or set retry policies."),
         {option("max-attempts", "N", Tr::tr("From 1 to 10.")),
          option("connect-timeout", "DURATION", Tr::tr("How long a connection may take.")),
          option("read-timeout", "DURATION", Tr::tr("How long a server may be silent.")),
          option("base-delay", "DURATION", Tr::tr("The first wait, which then doubles.")),
          option("max-backoff", "DURATION", Tr::tr("The ceiling on each wait.")),
          option("jitter", "KIND", Tr::tr("One of: %1.").arg(keyList<Jitter>())),
          option("long-wait", "KIND", Tr::tr("hold waits as long as a vendor asks; cap comes back after max backoff.")),
          option("require-idempotency", "BOOL", Tr::tr("Note each re-pull that has no validator to send.")),
          option("repoll-after", "DURATION", Tr::tr("Re-enqueue a 404 once, after so long; or off."))},
         showOrSetPolicies},
        {u"config"_s,
         u"[KEY [VALUE]]"_s,
         0,
         2,
         Tr::tr("Show or set settings."),
         {option("move", "", Tr::tr("With archive-dir or folder-template: move the stored files too.")),
          option("dry-run", "", Tr::tr("With folder-template: only show where files would go."))},
         showOrSetConfig},
    };
}

} // namespace pulldesk::cli
