#include "core/store/HistoryStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto actionColumns = "a.kind, a.summary, a.at, a.actor, a.undoes, a.id, a.latest_revision_id, a.undone"_L1;
constexpr auto changeColumns = "c.document_id, c.subject, c.old, c.new, c.project"_L1;
// An undo needs no place here: the action that it undoes is left out, and counts again if the undo is undone.
constexpr auto standingChanges =
    " FROM changes c CROSS JOIN actions a ON a.id = c.action_id WHERE NOT a.undone AND a.kind != 'undo' AND "_L1;

QString selectActions(const QString& rest)
{
    return "SELECT "_L1 + actionColumns + " FROM actions a "_L1 + rest;
}

QString selectEntries(const QString& rest)
{
    return "SELECT "_L1 + actionColumns + u',' + changeColumns
           + ", trim(d.number || ' ' || d.title) FROM changes c "
             "CROSS JOIN actions a ON a.id = c.action_id LEFT JOIN documents d ON d.id = c.document_id "_L1
           + rest;
}

} // namespace

static void readFrom(Rows& rows, Action& action)
{
    rows.read(action.kind, action.summary, action.at, action.actor, action.undoes, action.id, action.latestRevision,
              action.undone);
}

static void readFrom(Rows& rows, Change& change)
{
    QString subject;
    rows.read(change.document, subject, change.from, change.to, change.project);
    if (const auto field = fromKey<Field>(subject))
        change.subject = *field;
    else
        fromSql(subject, change.subject.emplace<Aspect>());
}

static void readFrom(Rows& rows, HistoryEntry& entry)
{
    rows.read(entry.action, entry.change, entry.document);
}

static void readFrom(Rows& rows, FormerLink& link)
{
    rows.read(link.document, link.url);
}

ActionId HistoryStore::add(const Action& action)
{
    return {m_db.insert(u"INSERT INTO actions (kind, summary, at, actor, undoes, latest_revision_id) "
                        "SELECT ?, ?, ?, ?, ?, coalesce(max(id), 0) FROM revisions"_s,
                        action.kind, action.summary, action.at, action.actor, action.undoes)};
}

void HistoryStore::add(ActionId action, const Change& change)
{
    m_db.execute(
        u"INSERT INTO changes (action_id, document_id, project, subject, old, new) VALUES (?, ?, ?, ?, ?, ?)"_s, action,
        change.document, change.project, keyOfSubject(change.subject), change.from, change.to);
}

void HistoryStore::addProjectChanges(ActionId action, const QList<DocumentId>& documents, const QString& project)
{
    m_db.execute(u"INSERT INTO changes (action_id, document_id, project, subject, old, new) "
                 "SELECT ?, id, '', ?, project, ? FROM documents WHERE project != ? AND id"_s
                     + inList,
                 action, Field::Project, project, project, documents);
}

void HistoryStore::setUndone(ActionId id, bool undone)
{
    m_db.execute(u"UPDATE actions SET undone = ? WHERE id = ?"_s, undone, id);
}

std::optional<Action> HistoryStore::find(ActionId id)
{
    return m_db.query(selectActions(u"WHERE id = ?"_s), id).first<Action>();
}

QList<Action> HistoryStore::actions(int most)
{
    return m_db.query(selectActions(u"WHERE kind != 'source' ORDER BY id DESC LIMIT ?"_s), most).all<Action>();
}

std::optional<Action> HistoryStore::latestOf(const QString& actor, ActionId after)
{
    return m_db
        .query(
            selectActions(
                u"WHERE id > ? AND actor = ? AND NOT undone AND kind NOT IN ('undo', 'source', 'chase') ORDER BY id DESC LIMIT 1"_s),
            after, actor)
        .first<Action>();
}

ActionId HistoryStore::latestId()
{
    return m_db.query(u"SELECT coalesce(max(id), 0) FROM actions"_s).one<ActionId>();
}

QList<Change> HistoryStore::changesOf(ActionId action)
{
    return m_db.query(u"SELECT "_s + changeColumns + " FROM changes c WHERE action_id = ? ORDER BY id"_L1, action)
        .all<Change>();
}

QList<HistoryEntry> HistoryStore::entriesOf(ActionId action, int most)
{
    return m_db.query(selectEntries(u"WHERE c.action_id = ? ORDER BY c.id LIMIT ?"_s), action, most)
        .all<HistoryEntry>();
}

QList<HistoryEntry> HistoryStore::entriesOf(DocumentId document)
{
    return m_db.query(selectEntries(u"WHERE c.document_id"_s + inList + " ORDER BY c.id"_L1), withMerged(document))
        .all<HistoryEntry>();
}

QList<FormerLink> HistoryStore::formerLinks()
{
    return m_db.query(u"SELECT c.document_id, c.old"_s + standingChanges + "c.subject = 'url' AND c.old != ''"_L1)
        .all<FormerLink>();
}

QHash<QString, QString> HistoryStore::renamedProjects()
{
    QHash<QString, QString> names;
    auto rows = m_db.query(u"SELECT c.old, c.new"_s + standingChanges
                               + "c.document_id IS NULL AND c.subject IN (?, ?) ORDER BY c.id"_L1,
                           Aspect::ProjectName, Aspect::ProjectMerge);
    while (rows.next()) {
        QString from;
        QString to;
        rows.read(from, to);
        std::replace(names.begin(), names.end(), from, to);
        names.insert(from, to);
    }
    return names;
}

QList<DocumentId> HistoryStore::withMerged(DocumentId document)
{
    QList<DocumentId> all{document};
    for (qsizetype i = 0; i < all.size(); ++i) {
        for (const DocumentId merged :
             m_db.query(u"SELECT c.new"_s + standingChanges + "c.document_id = ? AND c.subject = ?"_L1, all[i],
                        Aspect::MergedWith)
                 .all<DocumentId>()) {
            if (!all.contains(merged))
                all << merged;
        }
    }
    return all;
}

} // namespace pulldesk
