#pragma once

#include "core/domain/Views.h"

namespace pulldesk {

/// Something that a closeout pack lacks, or cannot vouch for.
struct Gap
{
    Document document; ///< Or the vendor's list, or a record in it.
    QString cause;     ///< A few words.
    QString detail;
    std::optional<Signature> dismissal;
};

/// What a person chooses for a closeout pack.
struct PackOptions
{
    QList<DocumentType> types; ///< Empty for all.
    bool withSuperseded = true;
    std::optional<QDate> asOf; ///< What was held at the end of that local day.
    bool withNotes = false;    ///< What people wrote on dead letters: notes, and reasons for dismissal.

    bool includes(DocumentType type) const { return types.isEmpty() || types.contains(type); }
};

/// What one project's closeout pack holds.
struct Pack
{
    static constexpr QLatin1StringView indexName{"index.html"};
    static constexpr QLatin1StringView registerName{"Register.xlsx"};
    static constexpr QLatin1StringView historyName{"History.xlsx"};
    static constexpr QLatin1StringView sumsName{"SHA256SUMS"};

    QString project;
    Instant madeAt;
    PackOptions options;
    std::optional<Instant> pastTime; ///< The last instant of `options.asOf`, unless that is today.
    QList<DocumentRow> documents; ///< By type, then by name. Each has the revision that was current at the pack's time.
    qint64 laterDocuments = 0;    ///< Those that were not yet tracked at that time.
    qint64 removedDocuments = 0;  ///< Those that were held then, and have been removed since.
    QHash<DocumentId, QList<Revision>> revisions; ///< Oldest first.
    QHash<RevisionId, QString> files;             ///< Of those that were copied, relative to the pack.
    QList<Gap> gaps;
    QList<DeadLetterEvent> events; ///< Those that its reader may see.
};

/// Whether the revision is the row's current one. `Revision::current` tells only of today.
inline bool isCurrentIn(const DocumentRow& row, const Revision& revision)
{
    return row.revision && row.revision->id == revision.id;
}

} // namespace pulldesk
