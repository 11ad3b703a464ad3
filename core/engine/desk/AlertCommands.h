#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

struct HookOutcome;

/// Alerts, their messages and the heartbeat, as far as the database goes. AlertSetup does the rest.
class AlertCommands
{
public:
    explicit AlertCommands(DeskContext& context);

    QList<Alert> all() const { return m_stores.alerts.all(); }
    Result<Alert> named(const QString& name) const;
    /// Checks a new alert, and gives its address a place in the secret store unless it names a variable.
    Result<Alert> prepare(Alert alert) const;
    /// For one that has been prepared. It is sent the messages from now on.
    Result<Alert> add(const Alert& alert);
    Result<Alert> remove(const QString& name);
    Result<Alert> noteTest(const Alert& alert, const HookOutcome& outcome);

    MessageId latestMessage() const { return m_stores.alerts.latestMessage(); }
    QList<Message> messagesAfter(MessageId after) const { return m_stores.alerts.messagesAfter(after); }
    /// For a person who has just come: those since `time`, and those of the incidents that still hold pulls.
    QList<Message> messagesOfNote(Instant time) const { return m_stores.alerts.messagesOfNote(time); }

    /// Empty for none.
    QString heartbeatUrl() const { return m_stores.settings.memo(Memo::HeartbeatUrl); }
    Result<void> setHeartbeatUrl(const QString& text);

private:
    Result<void> checkIsFree(const QString& name) const;

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
