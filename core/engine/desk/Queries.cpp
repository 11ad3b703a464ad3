#include "core/engine/desk/Queries.h"

#include "core/vendors/Vendors.h"

#include <QSysInfo>

namespace pulldesk {

std::optional<DocumentDetail> Queries::documentDetail(DocumentId id) const
{
    const QList<DocumentRow> rows = documentRows({id});
    if (rows.isEmpty())
        return std::nullopt;
    return DocumentDetail{rows.first(), revisions(id), attempts(id, attemptsInDetail), archive().root(), changes(id)};
}

QList<RecordDetail> Queries::recordDetails(const QList<RecordId>& ids) const
{
    const QList<RecordEntry> entries = m_stores.logView.entries(ids);
    QList<DocumentId> files;
    for (const RecordEntry& entry : entries)
        files += entry.files;
    const QList<DocumentRow> rows = documentRows(files);
    const QString root = archive().root();
    QList<RecordDetail> details;
    qsizetype first = 0;
    for (const RecordEntry& entry : entries)
        details << RecordDetail{entry, rows.mid(std::exchange(first, first + entry.files.size()), entry.files.size()),
                                root};
    return details;
}

std::optional<DeadLetterDetail> Queries::deadLetterDetail(DeadLetterId id) const
{
    const QList<DeadLetterRow> rows = deadLetterRows({id});
    if (rows.isEmpty())
        return std::nullopt;
    const DeadLetter& letter = rows.first().letter;
    const auto named = letter.finding.value_or(Finding{}).revision;
    return DeadLetterDetail{
        rows.first(), letter.finding ? QList<Attempt>() : m_stores.attempts.history(letter.document, attemptsInDetail),
        m_stores.deadLetters.history(id), named ? revision(*named) : m_stores.revisions.current(letter.document),
        archive().root()};
}

QList<Attempt> Queries::attempts(DocumentId id, std::optional<int> most) const
{
    QList<Attempt> all;
    for (const DocumentId each : m_stores.history.withMerged(id))
        all += m_stores.attempts.history(each, most);
    std::ranges::sort(all, {}, &Attempt::id);
    return all;
}

std::optional<Member> Queries::puller() const
{
    if (m_stores.database.team() || !m_context.folder.isEngineRunning())
        return m_stores.team.puller();
    return Member{.person = m_context.actor,
                  .computer = QSysInfo::machineHostName(),
                  .isOnline = true,
                  .isPuller = true,
                  .isThisOne = true};
}

QString sourceOf(const DocumentRow& row)
{
    return row.vendor ? vendorOf(*row.vendor).name : Host(row.document.url).displayName();
}

QStringList Queries::caveatsOf(const Watch::Type& type) const
{
    const Listing listing = m_stores.watches.listing(type.listing);
    QStringList all = listing.leftOut + m_stores.vendorRecords.caveats(type.listing);
    if (listing.withPast)
        all += m_stores.pastVersions.caveats(type.listing);
    return all.isEmpty() && !type.caveat.isEmpty() ? QStringList{type.caveat} : all;
}

} // namespace pulldesk
