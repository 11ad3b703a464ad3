#include "tests/engine/AlertFixture.h"

#include "core/engine/alerts/Reporter.h"

#include <QJsonDocument>

namespace pulldesk::test {

AlertFixture::AlertFixture()
{
    acceptAll();
}

void AlertFixture::acceptAll()
{
    hook.failWith(202);
}

Result<Alert> AlertFixture::await(const std::function<void(const AlertSetup::Done&)>& step)
{
    std::optional<Result<Alert>> result;
    step([&result](const Result<Alert>& outcome) { result = outcome; });
    waitUntil([&result] { return result.has_value(); });
    return result.value_or(Error{u"No answer."_s});
}

void AlertFixture::addAlert(const QByteArray& name, AlertFormat format)
{
    const QString address = toText(hook.url('/' + name + "?sig=" + signature));
    must(await(
        [&](const auto& done) { setup.add({.name = QString::fromLatin1(name), .format = format}, address, done); }));
    runUntilIdle();
}

void AlertFixture::endRun()
{
    runUntilIdle();
    advance(Reporter::quietAfterRun);
}

QList<Message> AlertFixture::takeMessages()
{
    return desk.alerts.messagesAfter(std::exchange(m_lastTaken, desk.alerts.latestMessage()));
}

QString AlertFixture::told()
{
    QStringList parts;
    for (const Message& message : takeMessages())
        parts << u"%1 %2"_s.arg(keyOf(message.kind)).arg(message.count);
    return parts.join(u", ");
}

QJsonObject AlertFixture::awaitPost(qsizetype count) const
{
    waitUntil([&] { return hook.requests().size() >= count; });
    return QJsonDocument::fromJson(hook.requests().value(count - 1).body).object();
}

void AlertFixture::awaitSent(const QString& name) const
{
    waitUntil([&] { return alert(name).waiting == 0 && engine->isIdle(); });
}

QString AlertFixture::notices() const
{
    QStringList kinds;
    for (const Notice& notice : queries.status().notices)
        kinds << keyOf(notice.kind);
    return kinds.join(u", ");
}

} // namespace pulldesk::test
