#pragma once

#include "core/domain/Alert.h"

namespace pulldesk {

class Database;

/// Alerts, the messages that wait for them, and the incidents that have been told.
class AlertStore
{
public:
    explicit AlertStore(Database& database)
        : m_db(database)
    {
    }

    /// An alert that stays down loses all but so many messages, the oldest first.
    static constexpr int mostWaiting = 200;
    static constexpr int mostRefusals = 5;
    /// So many of the latest messages are kept for the tray, whoever else wants them.
    static constexpr int keptForTray = 20;

    /// By name.
    QList<Alert> all();
    std::optional<Alert> find(AlertId id);
    /// Case does not matter.
    std::optional<Alert> named(const QString& name);
    AlertId add(const Alert& alert);
    /// Of the last post: `sentAt`, `problem` and `notBefore`.
    void saveOutcome(const Alert& alert);
    void remove(AlertId id);

    /// Has it wait for every alert, or for those that work.
    enum class Audience { Everyone, WorkingAlerts };
    MessageId add(const Message& message, Audience audience = Audience::Everyone);
    /// The oldest that waits, but one that the alert has refused comes after the others.
    std::optional<Message> nextFor(AlertId alert);
    /// It shows that the alert works, so a message that it has refused time and again is given up.
    void noteTaken(AlertId alert, MessageId message);
    void noteRefused(AlertId alert, MessageId message);
    /// Oldest first.
    QList<Message> messagesAfter(MessageId after);
    /// Those since `time`, and those of the incidents whose holds still stand.
    QList<Message> messagesOfNote(Instant time);
    MessageId latestMessage();

    QList<Incident> incidents();
    void save(const Incident& incident);
    void forget(const Incident& incident);

private:
    void prune();

    Database& m_db;
};

} // namespace pulldesk
