#pragma once

#include "ui/common/Workspace.h"

#include <QNetworkAccessManager>

namespace pulldesk::desktop {

/// The accounts that the demo's wizard is filled in with, and a stand-in for the browser that signs in to them.
class DemoSurroundings : public QObject
{
    Q_OBJECT

public:
    /// `accounts` are at simulated vendors.
    explicit DemoSurroundings(QList<Account> accounts);

    /// Good for as long as this lives.
    ui::Surroundings surroundings();

private:
    void openSignInPage(const QUrl& page);

    QList<Account> m_accounts;
    QNetworkAccessManager m_browser;
};

} // namespace pulldesk::desktop
