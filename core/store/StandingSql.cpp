#include "core/store/StandingSql.h"

#include "core/store/ListQuery.h"
#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

struct StandingRule
{
    Standing standing;
    QString condition;
    QString candidates = {}; ///< Selects at least those to which it applies, where the condition leads to no index.
};

constexpr auto dismissedLetters =
    "dead_letters INDEXED BY dead_letters_dismissed WHERE live AND state = 'dismissed'"_L1;
constexpr auto selectUnchecked =
    "SELECT id FROM documents INDEXED BY documents_unchecked WHERE last_checked_at IS NULL AND NOT failing"_L1;

QString isOneOf(const QString& select)
{
    return isAmong(u"d.id"_s, u'(' + select + u')');
}

QString listIs(const QString& condition)
{
    return isAmong(
        u"d.listing_id"_s,
        u"(SELECT document_id FROM listings WHERE (SELECT %1 FROM documents s WHERE s.id = document_id))"_s.arg(
            condition));
}

/// The ways to be late.
QStringList isLate(const QString& table)
{
    const QString id = table + ".id"_L1;
    return {table + ".next_run_at < (SELECT at FROM cutoff)"_L1,
            isAmong(id, u"(SELECT id FROM documents WHERE due_since < (SELECT at FROM cutoff))"_s),
            isAmong(id, u"(SELECT document_id FROM pulls WHERE queued_at < (SELECT at FROM cutoff))"_s)};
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
        return isOneOf("SELECT document_id FROM revisions WHERE current AND "_L1 + QLatin1StringView(condition));
    };
    const QStringList late = isLate(u"d"_s);
    return {
        {Standing::Removed, isAmong(u"d.id"_s, removedDocuments)},
        {Standing::Dismissed, u"d.failing AND EXISTS (SELECT 1 FROM %1 AND document_id = d.id)"_s.arg(dismissedLetters),
         u"SELECT document_id AS id FROM "_s + dismissedLetters},
        {Standing::Failed, u"d.failing"_s},
        {Standing::Obsolete, isOneOf(u"SELECT document_id FROM vendor_files WHERE obsolete"_s)},
        {Standing::Unlisted, u"NOT d.listed"_s},
        {Standing::Stopped, u"NOT d.pulling"_s},
        {Standing::Stopped, u"d.kind = 'past_version'"_s},
        {Standing::Stopped, listIs(u"NOT s.pulling"_s)},

        // No newer version is known.
        {Standing::NotInPlace, isOneOf(u"SELECT document_id FROM publications"_s)},
        {Standing::Expected, "d.kind = 'unlinked' AND NOT "_L1 + revisionIs("unconfirmed"),
         u"SELECT id FROM documents INDEXED BY documents_unlinked WHERE kind = 'unlinked'"_s},
        {Standing::NewerListed, isOneOf(u"SELECT f.document_id FROM vendor_files f WHERE marker != stored_marker "
                                        "AND EXISTS (SELECT 1 FROM revisions WHERE document_id = f.document_id)"_s)},
        {Standing::NewLink, "d.last_checked_at IS NULL AND "_L1 + revisionIs("outdated"), selectUnchecked},
        {Standing::NewerIssued, revisionIs("outranked")},
        {Standing::NewerSeen, revisionIs("outdated")},

        // Its file is in this archive.
        {Standing::FileLost, revisionIs("file_state != 'intact' AND file_state = 'lost'")},
        {Standing::FileChanged, revisionIs("file_state != 'intact'")},

        // Its source has answered for that file.
        {Standing::NeverChecked, "d.last_checked_at IS NULL AND NOT "_L1 + revisionIs("unconfirmed"), selectUnchecked},
        {Standing::ArchiveAway,
         u"(SELECT value != '' FROM settings WHERE key = 'archive-away') AND d.kind != 'listing'"_s},

        // Its check is not overdue. A vendor's file is only as fresh as the list that vouches for it.
        {Standing::RecordUnread, isOneOf(filesOfUnreadRecords)},
        {Standing::ListFailed, listIs(u"s.failing"_s)},
        {Standing::ListBlind, listIs(u"blind_in_pass IS NOT NULL"_s)},
        {Standing::Late, late[0]},
        {Standing::Late, late[1]},
        {Standing::Late, late[2]},
        {Standing::Late, listIs(isLate(u"s"_s).join(" OR "_L1)) + " AND NOT "_L1 + isVouchedForMidway},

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
            selects << (rule.candidates.isEmpty() ? u"SELECT d.id FROM documents d WHERE "_s + rule.condition
                                                  : rule.candidates);
    }
    return selects.join(" UNION ALL "_L1);
}

QString healthSql()
{
    static const QString sql = caseOf(healthOf);
    return sql;
}

} // namespace pulldesk
