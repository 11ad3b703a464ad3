#pragma once

#include "app/demo/Catalogue.h"
#include "app/demo/RateLimit.h"
#include "app/demo/server/LoopbackServer.h"
#include "core/domain/Clock.h"

#include <QMap>

namespace pulldesk::demo {

/// The demo vendor's servers, and how they answer for each entry of the catalogue. They listen at once.
class DemoSites : public QObject
{
    Q_OBJECT

public:
    DemoSites(const QList<CatalogueEntry>& entries, const Clock& clock);

    bool isListening() const;
    /// Empty for a document that is expected.
    QUrl url(const CatalogueEntry& entry) const;

private:
    struct Published
    {
        CatalogueEntry entry;
        int revision = 0; ///< Of `content`, which is made when it is first asked for.
        QByteArray content;
    };

    Reply answer(Site site, const Request& request);
    Reply answerThrottled(Published& document, const Request& request);
    Reply answerWithQuirk(Published& document, const Request& request);
    Reply answerSignedLink(Published& document, const Request& request);
    Reply sendDocument(Published& document, const Request& request);
    QByteArray signedTarget(const QByteArray& path, qint64 expires) const;

    const Clock& m_clock;
    Duration m_openedAt;
    QByteArray m_signingKey;
    RateLimit m_rateLimit;
    QHash<QByteArray, Published> m_documents; ///< By path.
    QMap<Site, LoopbackServer*> m_servers;
};

} // namespace pulldesk::demo
