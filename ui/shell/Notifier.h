#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Turns the engine's messages into desktop notifications, whichever process runs the engine.
class Notifier : public QObject
{
    Q_OBJECT

public:
    explicit Notifier(Backend& backend, QObject* parent = nullptr);

signals:
    /// `page` is where a click on it leads.
    void notified(const QString& title, const QString& text, pulldesk::ui::PageId page);

private:
    void followFrom(MessageId last);
    void show(QList<Message> messages);

    LiveQuery m_live;
};

} // namespace pulldesk::ui
