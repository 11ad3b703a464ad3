#pragma once

#include "core/domain/DocumentType.h"

namespace pulldesk::demo {

/// A server of the demo vendor. Each has a port of its own, and so is a host of its own.
enum class Site { Hospital, School, Transit, Throttled, Office, OldPortal, Storage };

constexpr auto keysOf(Site)
{
    return std::array{"hospital", "school", "transit", "throttled", "office", "old-portal", "storage"};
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
    Expected, ///< Has no link yet, and is not yet due.
    Overdue,  ///< Has no link yet, and was due.
};

enum class Discipline { General, Civil, Architectural, Structural, Mechanical, Plumbing, Electrical };

/// The register has a part of it, and two vendors have the rest.
inline constexpr QStringView projectOfManySources = u"Bayfront Aquatic Center";

struct CatalogueEntry
{
    Site site = Site::Hospital;
    QString project;
    QString jobNumber;
    DocumentType type = DocumentType::Other;
    int position = 0; ///< Among those of its type in its project.
    Discipline discipline = Discipline::General;
    QString number;
    QString title;
    Quirk quirk = Quirk::None;
    QString schedule;

    bool hasLink() const { return quirk != Quirk::Expected && quirk != Quirk::Overdue; }
    /// Distinct for each entry, and needs no escaping.
    QByteArray path() const;
};

/// Every row of the demo's register. Those that take long come first, so that they start at once. Throttling aside, no
/// site has more than two that fail transiently: three in a row would be an outage.
QList<CatalogueEntry> catalogue();

} // namespace pulldesk::demo
