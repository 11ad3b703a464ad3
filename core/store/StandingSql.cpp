#include "core/store/StandingSql.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

struct StandingRule
{
    Standing standing;
    QString condition;
};

QString listsWhere(const QString& condition)
{
    return u"(SELECT s.id FROM listings CROSS JOIN documents s ON s.id = document_id WHERE %1)"_s.arg(condition);
}

QString isLate(const QString& table)
{
    return u"%1.next_run_at < (SELECT at FROM cutoff) "
           "OR %1.id IN (SELECT id FROM documents WHERE due_since < (SELECT at FROM cutoff)) "
           "OR %1.id IN (SELECT document_id FROM pulls WHERE queued_at < (SELECT at FROM cutoff))"_s.arg(table);
}

// A long pass is late as a whole, but has answered for the files that it has reached, until the next run falls due.
constexpr auto isVouchedForMidway =
    "EXISTS (SELECT 1 FROM listings l CROSS JOIN pulls p ON p.document_id = l.document_id "
    "WHERE l.document_id = d.listing_id AND length(p.progress) > 0 AND d.last_checked_at >= l.pass_started_at "
    "AND (l.run_after_pass IS NULL OR l.run_after_pass >= (SELECT at FROM cutoff)))"_L1;

/// The first that applies counts. Each subquery follows a small index, and runs once for a statement.
QList<StandingRule> standingRules()
{
    const auto revisionIs = [](const char* condition) {
        return u"d.id IN (SELECT document_id FROM revisions WHERE current AND %1)"_s.arg(QLatin1StringView(condition));
    };
    return {
        {Standing::Removed, u"d.id IN "_s + removedDocuments},
        {Standing::Dismissed, u"d.letter_state = 'dismissed'"_s},
        {Standing::Failed, u"d.letter_state IS NOT NULL"_s},
        {Standing::Obsolete, u"d.id IN (SELECT document_id FROM vendor_files WHERE obsolete)"_s},
        {Standing::Unlisted, u"NOT d.listed"_s},
        {Standing::Stopped, u"NOT d.pulling"_s},
        {Standing::Stopped, u"d.kind = 'past_version'"_s},
        {Standing::Stopped, u"d.listing_id IN "_s + listsWhere(u"NOT s.pulling"_s)},

        // No newer version is known.
        {Standing::NotInPlace, u"d.id IN (SELECT document_id FROM publications)"_s},
        {Standing::Expected, "d.kind = 'unlinked' AND NOT "_L1 + revisionIs("unconfirmed")},
        {Standing::NewerListed, u"d.id IN (SELECT f.document_id FROM vendor_files f WHERE marker != stored_marker "
                                "AND EXISTS (SELECT 1 FROM revisions WHERE document_id = f.document_id))"_s},
        {Standing::NewLink, "d.last_checked_at IS NULL AND "_L1 + revisionIs("outdated")},
        {Standing::NewerIssued, revisionIs("outranked")},
        {Standing::NewerSeen, revisionIs("outdated")},

        // Its file is in this archive.
        {Standing::FileLost, revisionIs("file_state != 'intact' AND file_state = 'lost'")},
        {Standing::FileChanged, revisionIs("file_state != 'intact'")},

        // Its source has answered for that file.
        {Standing::NeverChecked, "d.last_checked_at IS NULL AND NOT "_L1 + revisionIs("unconfirmed")},
        {Standing::ArchiveAway,
         u"(SELECT value != '' FROM settings WHERE key = 'archive-away') AND d.kind != 'listing'"_s},

        // Its check is not overdue. A vendor's file is only as fresh as the list that vouches for it.
        {Standing::RecordUnread, u"d.id IN (%1)"_s.arg(filesOfUnreadRecords)},
        {Standing::ListFailed, "d.listing_id IN "_L1 + listsWhere(u"s.letter_state IS NOT NULL"_s)},
        {Standing::ListBlind, "d.listing_id IN "_L1 + listsWhere(u"blind_in_pass IS NOT NULL"_s)},
        {Standing::Late,
         isLate(u"d"_s) + " OR d.listing_id IN "_L1 + listsWhere(isLate(u"s"_s)) + " AND NOT "_L1 + isVouchedForMidway},

        // All is well, but that its source has not served these bytes.
        {Standing::ByHand, revisionIs("unconfirmed")},
    };
}

template<typename Value>
QString caseOf(Value valueOf)
{
    QString sql = u"CASE"_s;
    for (const StandingRule& rule : standingRules())
        sql += u" WHEN %1 THEN %2"_s.arg(rule.condition).arg(int(valueOf(rule.standing)));
    return sql + u" ELSE %1 END"_s.arg(int(valueOf(Standing::Current)));
}

} // namespace

QString standingSql()
{
    static const QString sql = caseOf(std::identity());
    return sql;
}

std::optional<QString> selectCandidatesFor(const QList<Health>& healths)
{
    if (healths.isEmpty() || healths.contains(healthOf(Standing::Current)))
        return std::nullopt;
    QStringList selects;
    for (const StandingRule& rule : standingRules()) {
        if (healths.contains(healthOf(rule.standing)))
            selects << "SELECT d.id FROM documents d WHERE "_L1 + rule.condition;
    }
    return selects.join(" UNION ALL "_L1);
}

QString healthSql()
{
    static const QString sql = caseOf(healthOf);
    return sql;
}

} // namespace pulldesk
