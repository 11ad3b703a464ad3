#include "core/engine/evidence/SetupFile.h"

#include "core/domain/ControlCodes.h"
#include "core/domain/ProxyText.h"
#include "core/domain/Text.h"
#include "core/engine/desk/SettingCommands.h"
#include "core/registers/TextEncoding.h"
#include "core/schedule/ScheduleText.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk {
namespace {

constexpr auto setupFormat = "pulldesk-setup"_L1;
constexpr int setupVersion = 1;

enum class Need {
    Optional,
    Required,
    IfFilled, ///< Optional, and not written when it is empty.
};

struct WatchedType
{
    DocumentType type = DocumentType::Other;
    QString rule;
};

struct TypePolicy
{
    DocumentType type = DocumentType::Other;
    PolicyFields fields;
};

// Each record names its fields once, for both the writer and the reader.

void mapFields(auto& field, Settings& settings)
{
    field("max_parallel", settings.maxParallel);
    field("max_per_host", settings.maxPerHost);
    field("max_segments", settings.maxSegments);
    field("max_file_size", settings.maxFileSize);
    field("name_template", settings.nameTemplate);
    field("folder_template", settings.folderTemplate);
    field("proxy", settings.proxy);
}

void mapFields(auto& field, TypePolicy& policy)
{
    field("document_type", policy.type, Need::Required);
    field("max_attempts", policy.fields.maxAttempts);
    field("connect_timeout", policy.fields.timeouts.connect);
    field("read_timeout", policy.fields.timeouts.read);
    field("base_delay", policy.fields.baseDelay);
    field("max_backoff", policy.fields.maxBackoff);
    field("jitter", policy.fields.jitter);
    field("long_wait", policy.fields.longWait);
    field("require_idempotency", policy.fields.requireIdempotency);
    field("repoll_after", policy.fields.repollAfter);
}

void mapFields(auto& field, Account& account)
{
    field("name", account.name, Need::Required);
    field("kind", account.kind, Need::Required);
    field("grant", account.grant, Need::Required);
    field("region", account.region);
    field("base_url", account.baseUrl);
    field("auth_url", account.authUrl);
    field("token_url", account.tokenUrl);
    field("scope", account.scope);
    field("token_env", account.tokenEnv);
    field("token_header", account.tokenHeader);
    field("client_id", account.clientId);
    field("client_secret_env", account.clientSecretEnv);
    field("company", account.company);
    field("redirect_uri", account.redirectUri);
    field("user", account.user);
}

void mapFields(auto& field, WatchedType& watched)
{
    field("document_type", watched.type, Need::Required);
    field("rule", watched.rule);
}

void mapFields(auto& field, SetupFile::Watched& watch)
{
    field("account", watch.account, Need::Required);
    field("project_id", watch.request.project.id, Need::Required);
    field("project", watch.request.project.name, Need::Required);
    field("schedule", watch.request.schedule);
    field("earlier_versions", watch.request.withPast);

    QMap<DocumentType, QString>& rules = watch.request.rules;
    QList<WatchedType> types;
    for (auto rule = rules.cbegin(); rule != rules.cend(); ++rule)
        types << WatchedType{rule.key(), rule.value()};
    field("types", types, Need::Required);
    for (const WatchedType& watched : std::as_const(types))
        rules.insert(watched.type, watched.rule);
}

void mapFields(auto& field, SetupFile::Tracked& document)
{
    field("url", document.details.url);
    field("document_type", document.details.type, Need::Required);
    field("project", document.details.project);
    field("number", document.details.number);
    field("title", document.details.title);
    field("account", document.account);
    field("schedule", document.details.schedule);
    field("if_match", document.details.ifMatch);
    field("pulling", document.details.pulling);
    IssuerFacts& facts = document.details.facts;
    field("revision_label", facts.edition.label, Need::IfFilled);
    field("issued_on", facts.edition.issuedOn, Need::IfFilled);
    field("issuer_status", facts.status, Need::IfFilled);
    field("due_on", facts.dueOn, Need::IfFilled);
    field("ball_in_court", facts.ballInCourt, Need::IfFilled);
    field("discipline", facts.discipline, Need::IfFilled);
    field("category", facts.category, Need::IfFilled);
}

struct Contact
{
    QString role;
    QString address;
};

void mapFields(auto& field, Contact& contact)
{
    field("role", contact.role, Need::Required);
    field("address", contact.address, Need::Required);
}

void mapFields(auto& field, Project& project)
{
    field("name", project.name, Need::Required);
    field("folder", project.folder);
    field("closed", project.closed);

    QList<Contact> contacts;
    for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
        contacts << Contact{contact.key(), contact.value()};
    field("contacts", contacts);
    for (const Contact& contact : std::as_const(contacts))
        project.contacts.insert(contact.role, contact.address);
}

struct SetupRoot
{
    SetupFile setup;
    QList<TypePolicy> policies;
    QString format = setupFormat;
    int version = setupVersion;
};

void mapFields(auto& field, SetupRoot& root)
{
    field("format", root.format);
    field("version", root.version);
    field("settings", root.setup.settings);
    field("policies", root.policies);
    field("accounts", root.setup.accounts);
    field("watches", root.setup.watches);
    field("documents", root.setup.documents);
    field("projects", root.setup.projects);
}

class SetupWriter
{
public:
    template<typename T>
    static QJsonValue write(T value)
    {
        if constexpr (std::is_integral_v<T>) {
            return value;
        } else if constexpr (std::is_enum_v<T>) {
            return keyOf(value);
        } else {
            SetupWriter fields;
            mapFields(fields, value);
            return fields.m_record;
        }
    }

    template<typename T>
    static QJsonValue write(const QList<T>& items)
    {
        QJsonArray array;
        for (const T& item : items)
            array << write(item);
        return array;
    }

    static QJsonValue write(const QString& text) { return withoutControlCodes(text); }
    static QJsonValue write(const QByteArray& text) { return write(QString::fromUtf8(text)); }
    static QJsonValue write(const QUrl& url) { return url.isEmpty() ? QJsonValue() : toText(url); }
    static QJsonValue write(QDate date) { return formatDate(date); }
    static QJsonValue write(Duration duration) { return formatDuration(duration); }
    static QJsonValue write(std::optional<Duration> duration) { return duration ? write(*duration) : QJsonValue(); }
    static QJsonValue write(const Schedule& schedule) { return formatSchedule(schedule); }
    /// Without the user name, which is a person's own.
    static QJsonValue write(const ProxyChoice& proxy) { return formatProxy({proxy.mode, proxy.host, proxy.port}); }

    template<typename T>
    void operator()(const char* key, const T& value, Need need = Need::Optional)
    {
        if (const QJsonValue json = write(value); need != Need::IfFilled || json != ""_L1)
            m_record.insert(QLatin1StringView(key), json);
    }

private:
    QJsonObject m_record;
};

/// An error begins with the way to the fault: "documents: entry 3: url: ".
class SetupReader
{
public:
    template<typename T>
    static Result<void> read(const QJsonValue& json, T& value)
    {
        if constexpr (std::is_enum_v<T>) {
            const auto found = fromKey<T>(json.toString().trimmed());
            if (!found)
                return Error{Tr::tr("It must be one of: %1.").arg(keyList<T>())};
            value = *found;
            return {};
        } else if constexpr (std::is_integral_v<T>) {
            const qint64 number = json.toInteger(-1);
            if (number < 0 || !std::in_range<T>(number))
                return Error{Tr::tr("It must be a whole number from 0 to %1.").arg(std::numeric_limits<T>::max())};
            value = T(number);
            return {};
        } else {
            if (!json.isObject())
                return Error{Tr::tr("It must be an object.")};
            SetupReader fields;
            fields.m_unread = json.toObject();
            mapFields(fields, value);
            if (!fields.m_unread.isEmpty())
                return Error{Tr::tr("\"%1\" is not a known field.").arg(singleLine(fields.m_unread.begin().key()))};
            return fields.m_state;
        }
    }

    template<typename T>
    static Result<void> read(const QJsonValue& json, QList<T>& items)
    {
        if (!json.isArray())
            return Error{Tr::tr("It must be a list.")};
        const QJsonArray array = json.toArray();
        for (const auto& item : array) {
            if (const auto done = read(item, items.emplace_back()); !done)
                return Error{Tr::tr("entry %1: %2").arg(QString::number(items.size()), done.error().message)};
        }
        return {};
    }

    static Result<void> read(const QJsonValue& json, bool& flag)
    {
        if (!json.isBool())
            return Error{Tr::tr("It must be true or false.")};
        flag = json.toBool();
        return {};
    }

    static Result<void> read(const QJsonValue& json, QString& text)
    {
        return parse(json, text, [](const QString& given) { return Result<QString>(given); });
    }

    static Result<void> read(const QJsonValue& json, QByteArray& text)
    {
        return parse(json, text, [](const QString& given) { return Result<QByteArray>(given.toUtf8()); });
    }

    static Result<void> read(const QJsonValue& json, ProxyChoice& proxy)
    {
        return parse(json, proxy, [&](const QString& given) -> Result<ProxyChoice> {
            const auto address = parseProxy(given);
            if (!address)
                return address.error();
            if (!address->choice.user.isEmpty() || !address->password.isEmpty())
                return Error{Tr::tr("A set-up holds no user name or password.")};
            return SetupWriter::write(address->choice) == SetupWriter::write(proxy) ? proxy : address->choice;
        });
    }

    static Result<void> read(const QJsonValue& json, QUrl& url) { return parse(json, url, parseWebUrl); }
    static Result<void> read(const QJsonValue& json, QDate& date) { return parse(json, date, parseDate); }
    static Result<void> read(const QJsonValue& json, Schedule& when) { return parse(json, when, parseSchedule); }
    static Result<void> read(const QJsonValue& json, Duration& time) { return parse(json, time, parseDuration); }
    static Result<void> read(const QJsonValue& json, std::optional<Duration>& time)
    {
        return parse(json, time, parseDuration);
    }

    template<typename T>
    void operator()(const char* key, T& value, Need need = Need::Optional)
    {
        const QJsonValue json = m_unread.take(QLatin1StringView(key));
        const bool absent = json.isUndefined() || json.isNull() || (need == Need::Required && json == ""_L1);
        if (!m_state || (absent && need != Need::Required))
            return;
        if (const auto done = absent ? Error{Tr::tr("It is missing.")} : read(json, value); !done)
            m_state = Error{u"%1: %2"_s.arg(QLatin1StringView(key), done.error().message)};
    }

private:
    template<typename T, typename Parse>
    static Result<void> parse(const QJsonValue& json, T& value, Parse parseText)
    {
        if (!json.isString())
            return Error{Tr::tr("It must be text in quotation marks.")};
        const auto parsed = parseText(json.toString());
        if (!parsed)
            return parsed.error();
        value = *parsed;
        return {};
    }

    QJsonObject m_unread;
    Result<void> m_state;
};

} // namespace

QByteArray SetupFile::toJson() const
{
    SetupRoot root{*this};
    for (const auto& [type, policy] : policies)
        root.policies << TypePolicy{type, policy.fields()};
    return QJsonDocument(SetupWriter::write(root).toObject()).toJson();
}

Result<SetupFile> SetupFile::fromJson(const QByteArray& json, const Settings& present)
{
    // Notepad and PowerShell may have saved it in another encoding.
    const auto text = decodeText(json);
    if (!text)
        return Error{Tr::tr("It is not a Pulldesk set-up.")};
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(text->toUtf8(), &problem);
    if (document.isNull())
        return Error{
            Tr::tr("It is not JSON, or is damaged at byte %1: %2.").arg(problem.offset).arg(problem.errorString())};
    if (document[u"format"] != setupFormat)
        return Error{Tr::tr("It is not a Pulldesk set-up.")};
    if (const qint64 version = document[u"version"].toInteger(); version != setupVersion) {
        return Error{version > setupVersion ? Tr::tr("It was written by a newer version of Pulldesk.")
                                            : Tr::tr("Its version is missing or unknown.")};
    }

    SetupRoot root{{.settings = present}};
    if (const auto done = SetupReader::read(document.object(), root); !done)
        return done.error();
    for (const TypePolicy& each : std::as_const(root.policies)) {
        const auto policy = RetryPolicy::create(each.fields);
        if (!policy)
            return Error{u"policies: %1: %2"_s.arg(keyOf(each.type), policy.error().message)};
        root.setup.policies.emplace_back(each.type, *policy);
    }
    return root.setup;
}

} // namespace pulldesk
