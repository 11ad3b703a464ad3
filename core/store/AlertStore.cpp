#include "core/store/AlertStore.h"

#include "core/store/RowMappers.h"

#include <QJsonDocument>

namespace pulldesk {
namespace {

constexpr auto selectAlerts = "SELECT id, name, format, variable, secret_storage, secret_key, sent_at, problem, "
                              "not_before, (SELECT count(*) FROM deliveries WHERE alert_id = id) FROM alerts "_L1;
constexpr auto selectMessages = "SELECT id, uuid, kind, count, at, title, text, items FROM messages "_L1;

} // namespace

static void readFrom(Rows& rows, Alert& alert)
{
    rows.read(alert.id, alert.name, alert.format, alert.variable, alert.secretStorage, alert.secretKey, alert.sentAt,
              alert.problem, alert.notBefore, alert.waiting);
}

static void readFrom(Rows& rows, Message& message)
{
    QString items;
    rows.read(message.id, message.uuid, message.kind, message.count, message.at, message.title, message.text, items);
    message.items = QJsonDocument::fromJson(items.toUtf8()).array();
}

static void readFrom(Rows& rows, Incident& incident)
{
    rows.read(incident.scope, incident.cause, incident.since, incident.message);
}

QList<Alert> AlertStore::all()
{
    return m_db.query(selectAlerts + u"ORDER BY name COLLATE NOCASE"_s).all<Alert>();
}

std::optional<Alert> AlertStore::find(AlertId id)
{
    return m_db.query(selectAlerts + u"WHERE id = ?"_s, id).first<Alert>();
}

std::optional<Alert> AlertStore::named(const QString& name)
{
    return m_db.query(selectAlerts + u"WHERE name = ? COLLATE NOCASE"_s, name).first<Alert>();
}

AlertId AlertStore::add(const Alert& alert)
{
    return {m_db.insert(u"INSERT INTO alerts (name, format, variable, secret_storage, secret_key) "
                        "VALUES (?, ?, ?, ?, ?)"_s,
                        alert.name, alert.format, alert.variable, alert.secretStorage, alert.secretKey)};
}

void AlertStore::saveOutcome(const Alert& alert)
{
    m_db.execute(u"UPDATE alerts SET sent_at = ?, problem = ?, not_before = ? WHERE id = ?"_s, alert.sentAt,
                 alert.problem, alert.notBefore, alert.id);
}

void AlertStore::remove(AlertId id)
{
    m_db.execute(u"DELETE FROM deliveries WHERE alert_id = ?"_s, id);
    m_db.execute(u"DELETE FROM alerts WHERE id = ?"_s, id);
    prune();
}

MessageId AlertStore::add(const Message& message, Audience audience)
{
    const QString items = QString::fromUtf8(QJsonDocument(message.items).toJson(QJsonDocument::Compact));
    const MessageId id{
        m_db.insert(u"INSERT INTO messages (uuid, kind, count, at, title, text, items) VALUES (?, ?, ?, ?, ?, ?, ?)"_s,
                    message.uuid, message.kind, message.count, message.at, message.title, message.text, items)};
    m_db.execute(u"INSERT INTO deliveries (alert_id, message_id) SELECT id, ? FROM alerts WHERE ? OR problem = ''"_s,
                 id, audience == Audience::Everyone);
    m_db.execute(u"DELETE FROM deliveries WHERE message_id <= ?"_s, id.value - mostWaiting);
    prune();
    return id;
}

void AlertStore::prune()
{
    m_db.execute(u"DELETE FROM messages WHERE id <= (SELECT max(id) FROM messages) - ? "
                 "AND id NOT IN (SELECT message_id FROM deliveries) "
                 "AND id NOT IN (SELECT message_id FROM incidents WHERE message_id IS NOT NULL)"_s,
                 keptForTray);
}

std::optional<Message> AlertStore::nextFor(AlertId alert)
{
    return m_db
        .query(selectMessages + u"JOIN deliveries ON message_id = id WHERE alert_id = ? ORDER BY refused, id LIMIT 1"_s,
               alert)
        .first<Message>();
}

void AlertStore::noteTaken(AlertId alert, MessageId message)
{
    m_db.execute(u"DELETE FROM deliveries WHERE alert_id = ? AND (message_id = ? OR refused >= ?)"_s, alert, message,
                 mostRefusals);
}

void AlertStore::noteRefused(AlertId alert, MessageId message)
{
    m_db.execute(u"UPDATE deliveries SET refused = refused + 1 WHERE alert_id = ? AND message_id = ?"_s, alert,
                 message);
}

QList<Message> AlertStore::messagesAfter(MessageId after)
{
    return m_db.query(selectMessages + u"WHERE id > ? ORDER BY id"_s, after).all<Message>();
}

QList<Message> AlertStore::messagesOfNote(Instant time)
{
    return m_db
        .query(selectMessages
                   + u"WHERE at >= ? OR id IN (SELECT message_id FROM incidents JOIN holds USING (scope)) "
                     "ORDER BY id"_s,
               time)
        .all<Message>();
}

MessageId AlertStore::latestMessage()
{
    return m_db.query(u"SELECT coalesce(max(id), 0) FROM messages"_s).one<MessageId>();
}

QList<Incident> AlertStore::incidents()
{
    return m_db.query(u"SELECT scope, cause, since, message_id FROM incidents ORDER BY scope"_s).all<Incident>();
}

void AlertStore::save(const Incident& incident)
{
    m_db.execute(upsert(u"incidents"_s, u"scope"_s, u"cause, since, message_id"_s), incident.scope, incident.cause,
                 incident.since, incident.message);
}

void AlertStore::forget(const Incident& incident)
{
    m_db.execute(u"DELETE FROM incidents WHERE scope = ?"_s, incident.scope);
}

} // namespace pulldesk
