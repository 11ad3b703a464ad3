#include "app/desktop/DemoSurroundings.h"

#include "app/demo/vendors/SimulatedSignIn.h"

#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTcpServer>
#include <QUrlQuery>

namespace pulldesk::desktop {

DemoSurroundings::DemoSurroundings(QList<Account> accounts)
    : m_accounts(std::move(accounts))
{
    m_browser.setProxy(QNetworkProxy::NoProxy);
    m_browser.setAutoDeleteReplies(true);
}

ui::Surroundings DemoSurroundings::surroundings()
{
    ui::Surroundings around{.isDemo = true, .openSignInPage = [this](const QUrl& page) { openSignInPage(page); }};
    // Not the usual port, which a real sign-in may be using.
    QTcpServer freePort;
    freePort.listen(QHostAddress::LocalHost);
    for (Account account : std::as_const(m_accounts)) {
        account.redirectUri = u"http://localhost:%1/callback"_s.arg(freePort.serverPort());
        around.demoAccounts << ui::DemoAccount{account, demo::SimulatedSignIn::clientSecret()};
    }
    return around;
}

// A simulated vendor asks for no password, so following its redirect is all that a browser would do.
void DemoSurroundings::openSignInPage(const QUrl& page)
{
    const bool simulated =
        std::ranges::any_of(m_accounts, [&](const Account& account) { return Host(account.authUrl) == Host(page); });
    if (simulated && QUrlQuery(page).queryItemValue(u"redirect_uri"_s, QUrl::FullyDecoded) != pastedCodeRedirectUri)
        m_browser.get(QNetworkRequest(page));
    else
        ui::openLink(page);
}

} // namespace pulldesk::desktop
