#include "core/engine/desk/Queries.h"

#include "core/vendors/Vendors.h"

#include <QSysInfo>

namespace pulldesk {

std::optional<DocumentDetail> Queries::documentDetail(DocumentId id) const
{
    const auto [rows, stored, tries, root, history] = atOnce(
        [&] { return documentRows({id}); }, [&] { return revisions(id); },
        [&] { return attempts(id, attemptsInDetail); }, [&] { return archiveRoot(); }, [&] { return changes(id); });
    if (rows.isEmpty())
        return std::nullopt;
    return DocumentDetail{rows.first(), stored, tries, root, history};
}

QList<RecordDetail> Queries::recordDetails(const QList<RecordId>& ids) const
{
    const auto [entries, root] = atOnce([&] { return m_stores.logView.entries(ids); }, [&] { return archiveRoot(); });
    QList<DocumentId> files;
    for (const RecordEntry& entry : entries)
        files += entry.files;
    const QList<DocumentRow> rows = documentRows(files);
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
    const auto [tries, history, stored, root] = atOnce(
        [&] {
            return letter.finding ? QList<Attempt>() : m_stores.attempts.history(letter.document, attemptsInDetail);
        },
        [&] { return m_stores.deadLetters.history(id); },
        [&] { return named ? revision(*named) : m_stores.revisions.current(letter.document); },
        [&] { return archiveRoot(); });
    return DeadLetterDetail{rows.first(), tries, history, stored, root};
}

QList<AccountHealth> Queries::accountHealth() const
{
    return accounts().isEmpty() ? QList<AccountHealth>() : m_stores.activity.accounts(cohorts(), now());
}

std::tuple<QList<Coverage>, QList<AccountHealth>> Queries::coverageAndAccountHealth() const
{
    const QList<Cohort> all = cohorts();
    return atOnce([&] { return m_stores.documentView.coverage(all); },
                  [&] { return m_stores.activity.accounts(all, now()); });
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
