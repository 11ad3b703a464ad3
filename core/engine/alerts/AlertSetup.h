#pragma once

#include "core/engine/DataFolder.h"
#include "core/engine/account/DeskAccess.h"
#include "core/engine/alerts/HookCall.h"

namespace pulldesk {

/// The steps that need the secret store or the network, for both programs. Each calls back on this object's thread,
/// unless it is gone by then.
class AlertSetup : public QObject
{
    Q_OBJECT

public:
    using Done = std::function<void(const Result<Alert>&)>;

    AlertSetup(DataFolder folder, Clock& clock, DeskAccess desk, QObject* parent);

    /// `address` goes into the secret store, unless the alert names a variable.
    void add(const Alert& alert, const QString& address, const Done& done);
    /// Posts a message at once. If that fails, the alert comes back with a problem.
    void test(const QString& name, const Done& done);
    /// With its address, and the messages that wait for it.
    void remove(const QString& name, const Done& done);
    void testHeartbeat(const QUrl& url, const std::function<void(const Result<void>&)>& done);

private:
    void save(const Alert& alert, const Done& done);
    void forgetAddress(const Alert& alert, const std::function<void()>& next);
    void call(const std::function<void(HookCall&)>& start, const std::function<void(const HookOutcome&)>& done);

    DataFolder m_folder;
    Clock& m_clock;
    DeskAccess m_desk;
};

} // namespace pulldesk
