#include "app/demo/DemoSites.h"

#include "app/demo/DocumentContent.h"
#include "app/demo/Timeline.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QMessageAuthenticationCode>
#include <QUrlQuery>
#include <QUuid>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

// Slow enough for a progress bar to be seen.
constexpr qint64 smallFileSpeed = 400'000;
constexpr qint64 largeFileSpeed = 1'000'000;

constexpr auto signedLinkLife = 5min;

Reply vendorError(int status, const QString& message)
{
    return {.status = status,
            .body = QJsonDocument(QJsonObject{{u"message"_s, message}}).toJson(QJsonDocument::Compact),
            .headers = {{{"Content-Type", "application/json"}}}};
}

Reply redirectTo(const QByteArray& location)
{
    return {.status = 302, .headers = {{{"Location", location}}}};
}

Reply signInPage()
{
    return {.body = "<!DOCTYPE html>\n<html><head><title>Sign in</title></head><body><h1>Your session has ended</h1>\n"
                    "<form method=\"post\"><input name=\"email\"><input name=\"password\" type=\"password\">\n"
                    "<button>Sign in</button></form></body></html>\n",
            .headers = {{{"Content-Type", "text/html; charset=utf-8"}}}};
}

/// What `request` gets in place of the document, if anything.
std::optional<Reply> refusalFor(Quirk quirk, const Request& request)
{
    const auto atFirst = [&](int times, int status, const QString& message) {
        return request.nth <= times ? std::optional(vendorError(status, message)) : std::nullopt;
    };
    switch (quirk) {
    case Quirk::FailsOnce:
        return atFirst(1, 500, u"Something went wrong on our side."_s);
    case Quirk::FailsTwice:
        return atFirst(2, 502, u"The document service gave no valid answer."_s);
    case Quirk::FailsThreeTimes:
        return atFirst(3, 504, u"The document service took too long to answer."_s);
    case Quirk::PublishedLate:
        return atFirst(1, 404, u"This item has not been published yet."_s);
    case Quirk::GrantedLate:
        return atFirst(1, 403, u"Your access to this project's financials is awaiting approval."_s);
    case Quirk::Missing:
        return vendorError(404, u"No item with this number was found."_s);
    case Quirk::Forbidden:
        return vendorError(403, u"This item is private. Ask the project administrator for access."_s);
    case Quirk::Withdrawn:
        return vendorError(410, u"This item was voided and has been removed."_s);
    case Quirk::Unavailable:
        return vendorError(503, u"The portal is down for maintenance."_s);
    case Quirk::SignInPage:
        return signInPage();
    case Quirk::RedirectLoop:
        return redirectTo(request.target == request.path() ? request.path() + "?view=latest" : request.path());
    case Quirk::None:
    case Quirk::Revised:
    case Quirk::LargeAndSlow:
    case Quirk::SignedLink:
    case Quirk::CutOnce:
    case Quirk::Expected:
    case Quirk::Overdue:
        break;
    }
    return std::nullopt;
}

} // namespace

DemoSites::DemoSites(const QList<CatalogueEntry>& entries, const Clock& clock)
    : m_clock(clock)
    , m_openedAt(clock.uptime())
    , m_signingKey(QUuid::createUuid().toRfc4122())
{
    for (const CatalogueEntry& entry : entries)
        m_documents.insert(entry.path(), {.entry = entry});
    for (const Site site : allOf<Site>()) {
        const auto handler = [this, site](const Request& request) { return answer(site, request); };
        m_servers.insert(site, new LoopbackServer(handler, 0, this));
    }
}

bool DemoSites::isListening() const
{
    return std::ranges::all_of(m_servers.values(), &LoopbackServer::isListening);
}

QUrl DemoSites::url(const CatalogueEntry& entry) const
{
    return entry.hasLink() ? m_servers.value(entry.site)->url(QString::fromLatin1(entry.path())) : QUrl();
}

Reply DemoSites::answer(Site site, const Request& request)
{
    const auto document = m_documents.find(request.path());
    if (document == m_documents.end() || (site != document->entry.site && site != Site::Storage))
        return vendorError(404, u"There is nothing at this address."_s);
    if (site == Site::Storage)
        return answerSignedLink(*document, request);
    if (site == Site::Throttled)
        return answerThrottled(*document, request);
    return answerWithQuirk(*document, request);
}

Reply DemoSites::answerThrottled(Published& document, const Request& request)
{
    const RateLimit::Verdict verdict = m_rateLimit.admit(m_clock.now());
    Reply reply = verdict.isAllowed ? answerWithQuirk(document, request)
                                    : vendorError(429, u"Your company has used its requests for now."_s);
    reply.headers.fields += verdict.headers.fields;
    return reply;
}

Reply DemoSites::answerWithQuirk(Published& document, const Request& request)
{
    const Quirk quirk = document.entry.quirk;
    if (const std::optional<Reply> refusal = refusalFor(quirk, request))
        return *refusal;
    if (quirk == Quirk::SignedLink) {
        const qint64 expires = toDateTime(m_clock.now() + signedLinkLife).toSecsSinceEpoch();
        return redirectTo(m_servers.value(Site::Storage)->url().toEncoded() + signedTarget(request.path(), expires));
    }

    Reply reply = sendDocument(document, request);
    if (quirk == Quirk::CutOnce && request.nth == 1)
        reply.cutAfter = reply.body.size() / 2;
    return reply;
}

Reply DemoSites::answerSignedLink(Published& document, const Request& request)
{
    const qint64 expires = QUrlQuery(QUrl::fromEncoded(request.target)).queryItemValue(u"expires"_s).toLongLong();
    if (request.target != signedTarget(request.path(), expires))
        return vendorError(403, u"The link's signature does not match."_s);
    if (expires < toDateTime(m_clock.now()).toSecsSinceEpoch())
        return vendorError(403, u"The link has expired."_s);
    return sendDocument(document, request);
}

Reply DemoSites::sendDocument(Published& document, const Request& request)
{
    const CatalogueEntry& entry = document.entry;
    const Duration age = m_clock.uptime() - m_openedAt;
    const int revision = entry.quirk == Quirk::Revised ? revisionAt(age) : 1;
    if (document.revision != revision) {
        document.revision = revision;
        document.content = documentContent(entry, revision);
    }

    const QByteArray etag =
        '"' + QByteArray::number(qChecksum(entry.path()), 16) + "-r" + QByteArray::number(revision) + '"';
    Reply reply = serveFile(request, document.content, etag);
    if (age < slowStart)
        reply.bytesPerSecond = entry.quirk == Quirk::LargeAndSlow ? largeFileSpeed : smallFileSpeed;
    return reply;
}

QByteArray DemoSites::signedTarget(const QByteArray& path, qint64 expires) const
{
    const QByteArray target = path + "?expires=" + QByteArray::number(expires);
    return target
           + "&signature=" + QMessageAuthenticationCode::hash(target, m_signingKey, QCryptographicHash::Sha256).toHex();
}

} // namespace pulldesk::demo
