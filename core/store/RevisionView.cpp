#include "core/store/RevisionView.h"

#include "core/store/DocumentView.h"
#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"

namespace pulldesk {
namespace {

constexpr auto fromRevisions = " FROM revisions r CROSS JOIN documents d ON d.id = r.document_id"_L1;

/// Whether `r` was its document's current one at a time, which is both parameters.
constexpr auto wasCurrentAt =
    "r.stored_at <= ? AND NOT r.backfilled AND NOT EXISTS (SELECT 1 FROM revisions n "
    "WHERE n.document_id = r.document_id AND n.sequence > r.sequence AND n.stored_at <= ? AND NOT n.backfilled)"_L1;

/// Selects the revision that was current until `r` came. What was pulled as history never was.
constexpr auto replacedRevision = "(SELECT id FROM revisions WHERE document_id = r.document_id "
                                  "AND sequence < r.sequence AND NOT backfilled ORDER BY sequence DESC LIMIT 1)"_L1;

Conditions conditionsFor(const RevisionFilter& filter)
{
    Conditions where;
    where.addIfSet(u"d.project = ?"_s, filter.project);
    where.addIfSet(u"d.type = ?"_s, filter.type);
    where.addIfSet(u"r.document_id = ?"_s, filter.document);
    where.addIfSet(u"r.stored_at >= ?"_s, filter.since);
    if (filter.after != RevisionId())
        where.add(u"r.id > ?"_s, filter.after);
    if (filter.asOf)
        where.add(wasCurrentAt, *filter.asOf, *filter.asOf);
    if (filter.currentOnly)
        where.add(u"r.current"_s);
    // A document that was removed after that time was part of the set.
    if (!filter.withAll)
        where.add(u"NOT r.backfilled AND (r.document_id NOT IN "_s + removedDocuments
                      + " OR EXISTS (SELECT 1 FROM changes c CROSS JOIN actions a ON a.id = c.action_id "
                        "WHERE c.document_id = r.document_id AND c.subject = 'presence' AND a.at > ?))"_L1,
                  filter.asOf);
    addWords(where, u"d.search_text"_s, filter.text);
    return where;
}

QString sortColumn(RevisionKey key)
{
    switch (key) {
    case RevisionKey::Stored:
        return u"r.id"_s;
    case RevisionKey::Name:
        return u"d.sort_name"_s;
    case RevisionKey::Project:
        return u"d.project"_s;
    case RevisionKey::Type:
        return u"d.type"_s;
    case RevisionKey::Label:
        return u"r.label COLLATE NOCASE"_s;
    case RevisionKey::Title:
        return u"d.title COLLATE NOCASE"_s;
    case RevisionKey::IssuedOn:
        return u"r.issued_on"_s;
    case RevisionKey::Standing:
        return u"r.current"_s;
    case RevisionKey::Source:
        return u"d.host"_s;
    case RevisionKey::News:
        return replacedRevision + " IS NULL"_L1;
    }
    Q_UNREACHABLE();
}

} // namespace

QList<RevisionId> RevisionView::ids(const RevisionFilter& filter, Order<RevisionKey> order)
{
    const Conditions where = conditionsFor(filter);
    const auto thenBy = order.key == RevisionKey::Stored ? ""_L1 : ", d.project, d.type, d.sort_name, r.id"_L1;
    return m_db
        .queryWith(u"SELECT r.id"_s + fromRevisions + where.sql() + orderBy(sortColumn(order.key), order.direction)
                       + thenBy,
                   where.values())
        .all<RevisionId>();
}

QList<Revision> RevisionView::revisions(const QList<RevisionId>& ids)
{
    return m_db
        .query(u"SELECT "_s + revisionColumns + " FROM json_each(?) j CROSS JOIN revisions r ON r.id = j.value"_L1, ids)
        .all<Revision>();
}

QList<RevisionRow> RevisionView::rows(const QList<RevisionId>& ids, Instant now)
{
    QList<RevisionRow> found;
    QList<DocumentId> documents;
    QList<RevisionId> earlier;
    for (auto rows = m_db.query(u"SELECT "_s + revisionColumns + u',' + replacedRevision
                                    + " FROM json_each(?) j CROSS JOIN revisions r ON r.id = j.value"_L1,
                                ids);
         rows.next();) {
        Revision& revision = found.emplace_back().revision;
        rows.read(revision, earlier.emplace_back());
        documents << revision.document;
    }

    QHash<RevisionId, std::optional<Revision>> replaced;
    for (const Revision& revision : revisions(earlier))
        replaced.insert(revision.id, revision);
    const QList<DocumentRow> owners = DocumentView(m_db).rows(documents, now);
    for (qsizetype index = 0; index < found.size(); ++index) {
        found[index].owner = owners.at(index);
        found[index].replaced = replaced.value(earlier.at(index));
    }
    return found;
}

QList<RevisionId> RevisionView::currentOf(const QList<DocumentId>& documents)
{
    return m_db
        .query(u"SELECT r.id FROM json_each(?) j CROSS JOIN revisions r ON r.document_id = j.value WHERE r.current"_s,
               documents)
        .all<RevisionId>();
}

News RevisionView::count(const RevisionFilter& filter)
{
    const Conditions where = conditionsFor(filter);
    News news;
    auto rows = m_db.queryWith(u"SELECT total(first), total(NOT first) FROM (SELECT r.sequence = 1 OR "_s
                                   + replacedRevision + " IS NULL AS first"_L1 + fromRevisions + where.sql() + u')',
                               where.values());
    if (rows.next())
        rows.read(news.added, news.superseded);
    return news;
}

} // namespace pulldesk
