#pragma once

#include "core/engine/alerts/AlertSetup.h"
#include "tests/support/EngineFixture.h"

#include <QJsonObject>

namespace pulldesk::test {

/// An engine, and a site of its own for webhooks and monitors, which takes whatever it is sent.
class AlertFixture : public EngineFixture
{
public:
    static constexpr auto signature = "5e3c7e7d11aa";

    AlertFixture();

    Site hook{clock};
    AlertSetup setup{folder, clock, DeskAccess::direct(desk), nullptr};

    /// Its address is /NAME?sig=… on `hook`.
    void addAlert(const QByteArray& name = "team", AlertFormat format = AlertFormat::Json);
    Alert alert(const QString& name = u"team"_s) const { return must(desk.alerts.named(name)); }
    /// Runs a step of `setup` to its end.
    static Result<Alert> await(const std::function<void(const AlertSetup::Done&)>& step);
    void acceptAll();

    /// Lets a run's quiet pass.
    void endRun();
    /// The messages since the last call.
    QList<Message> takeMessages();
    /// The same as kinds and counts: "arrivals 2, dead_letters 1".
    QString told();
    /// Waits until `hook` has had so many requests, and returns the body of the last.
    QJsonObject awaitPost(qsizetype count) const;
    void awaitSent(const QString& name = u"team"_s) const;
    QString notices() const;

private:
    MessageId m_lastTaken;
};

} // namespace pulldesk::test
