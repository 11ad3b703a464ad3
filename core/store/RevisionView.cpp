#include "core/store/RevisionView.h"

#include "core/store/DocumentView.h"
#include "core/store/ListQuery.h"
#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

/// That index holds all that a filter asks, and the rows are wide.
constexpr auto fromEveryRevision = " FROM revisions r INDEXED BY revisions_by_document"_L1;

/// Whether `r` was its document's current one at a time, which is both parameters.
constexpr auto wasCurrentAt =
    "r.stored_at <= ? AND NOT r.backfilled AND NOT EXISTS (SELECT 1 FROM revisions n "
    "WHERE n.document_id = r.document_id AND n.sequence > r.sequence AND n.stored_at <= ? AND NOT n.backfilled)"_L1;

/// Selects all for which that holds, in one pass. The time is its one parameter.
constexpr auto allCurrentAt = "(SELECT id, document_id, stored_at, backfilled, current, max(sequence) FROM revisions "
                              "INDEXED BY revisions_by_document WHERE stored_at <= ? AND NOT backfilled "
                              "GROUP BY document_id)"_L1;

/// Selects the revision that was current until `r` came. What was pulled as history never was.
constexpr auto replacedRevision = "(SELECT id FROM revisions WHERE document_id = r.document_id "
                                  "AND sequence < r.sequence AND NOT backfilled ORDER BY sequence DESC LIMIT 1)"_L1;

QString isFirst()
{
    // Sequences have no gaps, so only one with history before it can be the first without being number 1.
    return u"r.sequence = 1 OR %1 AND %2 IS NULL"_s.arg(
        isAmong(u"r.document_id"_s, u"(SELECT document_id FROM revisions WHERE backfilled)"_s), replacedRevision);
}

Sorting sortingBy(RevisionKey key)
{
    constexpr auto rows = Sorting::Of::Rows;
    switch (key) {
    case RevisionKey::Stored:
        return {rows};
    case RevisionKey::Name:
        return DocumentSortings::byName();
    case RevisionKey::Project:
        return DocumentSortings::byProject();
    case RevisionKey::Type:
        return DocumentSortings::byType();
    case RevisionKey::Title:
        return DocumentSortings::byTitle();
    case RevisionKey::Source:
        return DocumentSortings::bySource();
    case RevisionKey::Label:
        return {rows, {u"r.label COLLATE NOCASE"_s}, u"revisions_by_label"_s};
    case RevisionKey::IssuedOn:
        return {rows, {u"r.issued_on"_s}, u"revisions_by_issue"_s};
    case RevisionKey::Standing:
        return {.of = rows, .rank = u"iif(r.current, 1, 0)"_s};
    case RevisionKey::News:
        return {.of = rows, .rank = u"iif(%1, 1, 0)"_s.arg(isFirst())};
    }
    Q_UNREACHABLE();
}

ListQuery listQueryOf(const RevisionFilter& filter, Order<RevisionKey> order)
{
    ListQuery list{.source = RowSource{u"revisions"_s, u"r"_s, u"revisions_by_document"_s},
                   .sorting = sortingBy(order.key),
                   .direction = order.direction};
    keepDocuments(list, filter.project, filter.type, filter.text);
    Conditions& where = list.ofRows;
    where.addIfSet(u"r.document_id = ?"_s, filter.document);
    where.addIfSet(u"r.stored_at >= ?"_s, filter.since);
    if (filter.after != RevisionId())
        where.add(u"r.id > ?"_s, filter.after);
    if (Conditions sought = where; filter.asOf || !sought.isEmpty()) {
        sought.addIfSet(u"r.stored_at <= ?"_s, filter.asOf);
        list.narrowings << Sql{u"SELECT r.document_id AS id FROM revisions r"_s + sought.sql(), sought.values()};
    }
    if (filter.currentOnly)
        where.add(u"r.current"_s);
    // A document that was removed after that time was part of the set.
    if (!filter.withAll) {
        where.add("NOT r.backfilled AND (NOT "_L1 + isAmong(u"r.document_id"_s, removedDocuments)
                      + " OR EXISTS (SELECT 1 FROM changes c CROSS JOIN actions a ON a.id = c.action_id "
                        "WHERE c.document_id = r.document_id AND c.subject = 'presence' AND a.at > ?))"_L1,
                  filter.asOf);
    }
    if (filter.asOf) {
        list.allRows = {u"SELECT r.id, r.document_id FROM "_s + allCurrentAt + " r"_L1 + where.sql(),
                        QVariantList{toSql(*filter.asOf)} + where.values()};
        where.add(wasCurrentAt, *filter.asOf, *filter.asOf);
    } else {
        list.allRows = {u"SELECT r.id, r.document_id"_s + fromEveryRevision + where.sql(), where.values()};
    }
    return list;
}

} // namespace

QList<RevisionId> RevisionView::ids(const RevisionFilter& filter, Order<RevisionKey> order, Extent extent)
{
    return listQueryOf(filter, order).ids<RevisionId>(m_db, extent);
}

QList<Revision> RevisionView::revisions(const QList<RevisionId>& ids)
{
    return m_db
        .query(u"SELECT "_s + revisionColumns
                   + " FROM json_each(?) j CROSS JOIN revisions r ON r.id = j.value ORDER BY j.key"_L1,
               ids)
        .all<Revision>();
}

QList<RevisionRow> RevisionView::rows(const QList<RevisionId>& ids, Instant now)
{
    if (ids.isEmpty())
        return {};
    QList<RevisionRow> found;
    QList<DocumentId> documents;
    QList<RevisionId> earlier;
    for (auto rows = m_db.query(u"SELECT "_s + revisionColumns + u',' + replacedRevision
                                    + " FROM json_each(?) j CROSS JOIN revisions r ON r.id = j.value ORDER BY j.key"_L1,
                                ids);
         rows.next();) {
        Revision& revision = found.emplace_back().revision;
        rows.read(revision, earlier.emplace_back());
        documents << revision.document;
    }

    const auto [before, owners] =
        m_db.readAtOnce([&] { return revisions(earlier); }, [&] { return DocumentView(m_db).rows(documents, now); });
    QHash<RevisionId, std::optional<Revision>> replaced;
    for (const Revision& revision : before)
        replaced.insert(revision.id, revision);
    for (qsizetype index = 0; index < found.size(); ++index) {
        found[index].owner = owners.at(index);
        found[index].replaced = replaced.value(earlier.at(index));
    }
    return found;
}

QList<RevisionId> RevisionView::currentOf(const QList<DocumentId>& documents)
{
    return m_db
        .query(
            u"SELECT r.id FROM json_each(?) j CROSS JOIN revisions r ON r.document_id = j.value WHERE r.current ORDER BY j.key"_s,
            documents)
        .all<RevisionId>();
}

News RevisionView::count(const RevisionFilter& filter)
{
    const ListQuery list = listQueryOf(filter, {});
    Conditions where = list.ofRows;
    where.add(list.ofDocuments);
    const auto join = list.ofDocuments.isEmpty() ? ""_L1 : " CROSS JOIN documents d ON d.id = r.document_id"_L1;
    const Sql from = list.fromFew(m_db).value_or(Sql{fromEveryRevision + join + where.sql(), where.values()});
    News news;
    auto rows = m_db.queryWith(u"SELECT first, every - first FROM (SELECT count(*) AS every, count(*) FILTER (WHERE "_s
                                   + isFirst() + ") AS first"_L1 + from.text + ") counts"_L1,
                               from.values);
    if (rows.next())
        rows.read(news.added, news.superseded);
    return news;
}

} // namespace pulldesk
