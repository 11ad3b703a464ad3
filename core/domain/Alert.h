#pragma once

#include "core/domain/Hold.h"
#include "core/domain/Ids.h"
#include "core/domain/Settings.h"

#include <QJsonArray>

namespace pulldesk {

using AlertId = Id<struct AlertTag>;
using MessageId = Id<struct MessageTag>;

enum class AlertFormat { Json, Teams, Slack };

constexpr auto keysOf(AlertFormat)
{
    return std::array{"json", "teams", "slack"};
}

/// A webhook that is sent every message. Its address is a secret, so this only says where that is kept.
struct Alert
{
    AlertId id;
    QString name;
    AlertFormat format = AlertFormat::Json;
    QString variable; ///< Of the environment. If it is empty, the address is in a secret store.
    SecretStorage secretStorage = SecretStorage::Keychain;
    QString secretKey;
    std::optional<Instant> sentAt;    ///< When it last took a message.
    QString problem;                  ///< Why the last post failed; empty if it did not.
    std::optional<Instant> notBefore; ///< The end of a wait that it has asked for.
    qint64 waiting = 0;               ///< Messages that it has yet to take.
};

enum class MessageKind { DeadLetters, Arrivals, Incident, Recovered, Notice };

constexpr auto keysOf(MessageKind)
{
    return std::array{"dead_letters", "arrivals", "incident", "recovered", "notice"};
}

/// Something that is worth telling, at the tray and through alerts alike. Its texts are plain, and hold no secrets.
struct Message
{
    MessageId id;
    QString uuid; ///< What receivers know it by, however often it is sent.
    MessageKind kind = MessageKind::Notice;
    qint64 count = 1;
    Instant at;
    QString title;
    QString text;
    QJsonArray items; ///< The first of those counted, as records for programs. Each has a "text" for people.
};

/// A hold whose start has been told, and whose end has not.
struct Incident
{
    HoldScope scope;
    HoldCause cause = HoldCause::Outage;
    Instant since;
    std::optional<MessageId> message; ///< None if another incident's message stands for it.
};

} // namespace pulldesk
