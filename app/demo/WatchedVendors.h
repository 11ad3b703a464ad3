#pragma once

#include "app/demo/vendors/VendorServers.h"
#include "core/domain/Clock.h"
#include "core/domain/Listing.h"
#include "core/domain/Schedule.h"

namespace pulldesk::demo {

struct WatchedProject
{
    VendorProject project;
    QList<DocumentType> types;
    Schedule schedule;
};

struct SignedInAccount
{
    Account account;
    QString accessToken;
    QString refreshToken;
    QList<WatchedProject> watches;
};

/// The simulated vendors at which the demo has accounts from the start, with records that are dated around today.
/// Procore's first sheet keeps being revised. They are served from the thread that owns this object.
class WatchedVendors
{
public:
    explicit WatchedVendors(const Clock& clock);

    bool isListening() const { return m_servers.isListening(); }
    const QList<SignedInAccount>& accounts() const { return m_accounts; }

private:
    void reviseSheet();

    const Clock& m_clock;
    Duration m_openedAt;
    VendorServers m_servers;
    QList<SignedInAccount> m_accounts;
};

} // namespace pulldesk::demo
