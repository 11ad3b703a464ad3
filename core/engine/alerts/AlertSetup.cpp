#include "core/engine/alerts/AlertSetup.h"

#include "core/accounts/Futures.h"
#include "core/engine/Desk.h"
#include "core/engine/alerts/AlertHealth.h"
#include "core/engine/alerts/Messages.h"

namespace pulldesk {

AlertSetup::AlertSetup(DataFolder folder, Clock& clock, DeskAccess desk, QObject* parent)
    : QObject(parent)
    , m_folder(std::move(folder))
    , m_clock(clock)
    , m_desk(std::move(desk))
{
}

void AlertSetup::add(const Alert& alert, const QString& address, const Done& done)
{
    const auto keepAddress = [this, address, done](const Result<Alert>& prepared) {
        if (!prepared)
            return done(prepared);
        if (!prepared->variable.isEmpty())
            return save(*prepared, done);
        const auto url = parseHookUrl(address);
        if (!url)
            return done(url.error());
        const auto secrets = makeSecretStore(prepared->secretStorage, m_folder.path());
        whenFinished(secrets->write(prepared->secretKey, toText(*url).toUtf8()), this,
                     [this, secrets, alert = *prepared, done](const Result<void>& written) {
                         if (!written)
                             return done(Error{tr("The address cannot be kept. %1").arg(written.error().message)});
                         save(alert, done);
                     });
    };
    m_desk.ask<Alert>([alert](Desk& desk) { return desk.alerts.prepare(alert); }, this, keepAddress);
}

void AlertSetup::save(const Alert& alert, const Done& done)
{
    m_desk.ask<Alert>([alert](Desk& desk) { return desk.alerts.add(alert); }, this,
                      [this, alert, done](const Result<Alert>& saved) {
                          if (saved)
                              return done(saved);
                          forgetAddress(alert, [saved, done] { done(saved); });
                      });
}

void AlertSetup::remove(const QString& name, const Done& done)
{
    m_desk.ask<Alert>([name](Desk& desk) { return desk.alerts.remove(name); }, this,
                      [this, done](const Result<Alert>& removed) {
                          if (!removed)
                              return done(removed);
                          forgetAddress(*removed, [removed, done] { done(removed); });
                      });
}

// If that fails, the entry stays behind and is never read again.
void AlertSetup::forgetAddress(const Alert& alert, const std::function<void()>& next)
{
    if (alert.secretKey.isEmpty())
        return next();
    const auto secrets = makeSecretStore(alert.secretStorage, m_folder.path());
    whenFinished(secrets->remove(alert.secretKey), this, [secrets, next](const Result<void>&) { next(); });
}

void AlertSetup::test(const QString& name, const Done& done)
{
    const auto post = [this, done](Result<Alert> alert) {
        if (!alert)
            return done(alert);
        if (const Duration left = waitLeft(*alert, m_clock.now()); left > 0ms) {
            alert->problem = tr("The server has asked to be left alone for another %1.").arg(describeDuration(left));
            return done(alert);
        }
        call([this, alert](HookCall& hook) { hook.post(*alert, testMessage(m_clock.now()), m_folder.path()); },
             [this, alert = *alert, done](const HookOutcome& outcome) {
                 m_desk.ask<Alert>([alert, outcome](Desk& desk) { return desk.alerts.noteTest(alert, outcome); }, this,
                                   done);
             });
    };
    m_desk.ask<Alert>([name](Desk& desk) { return desk.alerts.named(name); }, this, post);
}

void AlertSetup::testHeartbeat(const QUrl& url, const std::function<void(const Result<void>&)>& done)
{
    call([url](HookCall& hook) { hook.ping(url); },
         [done](const HookOutcome& outcome) {
             done(outcome.problem.isEmpty() ? Result<void>() : Error{outcome.problem});
         });
}

void AlertSetup::call(const std::function<void(HookCall&)>& start, const std::function<void(const HookOutcome&)>& done)
{
    const auto begin = [this, start, done](const AccountServices& services, const QString& /*problem*/) {
        auto* hook = new HookCall(services, this);
        connect(hook, &HookCall::finished, this, done);
        connect(hook, &HookCall::finished, hook, &QObject::deleteLater);
        start(*hook);
    };
    m_desk.ask<Connectivity>([](Desk& desk) { return desk.queries.connectivity(); }, this,
                             [this, begin, done](const Result<Connectivity>& connectivity) {
                                 if (!connectivity)
                                     return done({.problem = connectivity.error().message});
                                 openServices(*connectivity, m_folder, m_clock, nullptr, this, begin);
                             });
}

} // namespace pulldesk
