#pragma once

#include "core/domain/DocumentType.h"
#include "core/domain/IssuerFacts.h"

namespace pulldesk::demo {

/// A server of the demo vendor. Each has a port of its own, and so is a host of its own.
enum class Site { Hospital, School, Transit, Throttled, OldPortal, Storage };

constexpr auto keysOf(Site)
{
    return std::array{"hospital", "school", "transit", "throttled", "old-portal", "storage"};
}

/// What happens when a document is asked for.
enum class Quirk {
    None,
    Revised,         ///< Gains a revision now and then.
    LargeAndSlow,    ///< 40 MB in 40 seconds.
    SignedLink,      ///< Redirects to the storage site.
    FailsOnce,       ///< 500, then the file.
    FailsTwice,      ///< 502 twice, then the file.
    FailsThreeTimes, ///< 504 three times, then the file.
    CutOnce,         ///< The first body ends half way.
    PublishedLate,   ///< 404, then the file.
    GrantedLate,     ///< 403, then the file.
    Missing,         ///< Always 404.
    Forbidden,       ///< Always 403.
    Withdrawn,       ///< Always 410.
    Unavailable,     ///< Always 503.
    SignInPage,      ///< Always a web page, with status 200.
    RedirectLoop,
};

struct CatalogueEntry
{
    Site site = Site::Hospital;
    QString project;
    QString jobNumber;
    DocumentType type = DocumentType::Other;
    QString number;
    QString title;
    Quirk quirk = Quirk::None;
    QString schedule;

    /// Distinct for each entry, and needs no escaping.
    QByteArray path() const;
};

/// What its register says of it.
IssuerFacts factsOf(const CatalogueEntry& entry);

/// Every document of the demo. Those that take long come first, so that they start at once. Throttling aside, no site
/// has more than two that fail transiently: three in a row would be an outage.
QList<CatalogueEntry> catalogue();

} // namespace pulldesk::demo
