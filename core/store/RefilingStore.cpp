#include "core/store/RefilingStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

// Parameter: whether to rename. A condition may go in at %1.
constexpr auto insertRefilings =
    "INSERT INTO refilings (document_id, renames) SELECT id, ? FROM documents d "
    "WHERE (latest_sequence IS NOT NULL OR id IN (SELECT document_id FROM publications))%1 "
    "ON CONFLICT (document_id) DO UPDATE SET renames = max(refilings.renames, excluded.renames), name_clashes = 0, due_at = 0"_L1;

} // namespace

static void readFrom(Rows& rows, Refiling& refiling)
{
    rows.read(refiling.document, refiling.renames, refiling.nameClashes);
}

static void readFrom(Rows& rows, Move& move)
{
    rows.read(move.revision, move.target);
}

void RefilingStore::request(const QList<DocumentId>& documents, Naming naming)
{
    m_db.execute(insertRefilings.arg(QString(u" AND id"_s + inList)), naming == Naming::Renew, documents);
}

void RefilingStore::requestAll()
{
    m_db.execute(insertRefilings.arg(QString()), false);
}

QList<Refiling> RefilingStore::due(Instant now, int most)
{
    return m_db
        .query(u"SELECT document_id, renames, name_clashes FROM refilings r WHERE due_at <= ? AND NOT EXISTS "
               "(SELECT 1 FROM pulls WHERE document_id = r.document_id AND state IN ('running', 'publishing')) "
               "ORDER BY due_at, document_id LIMIT ?"_s,
               now, most)
        .all<Refiling>();
}

std::optional<Instant> RefilingStore::nextAfter(Instant now)
{
    return m_db.query(u"SELECT min(due_at) FROM refilings WHERE due_at > ?"_s, now).one<std::optional<Instant>>();
}

void RefilingStore::countNameClash(DocumentId document)
{
    m_db.execute(u"UPDATE refilings SET name_clashes = name_clashes + 1 WHERE document_id = ?"_s, document);
}

void RefilingStore::markRenamed(DocumentId document)
{
    m_db.execute(u"UPDATE refilings SET renames = FALSE WHERE document_id = ?"_s, document);
}

void RefilingStore::putOff(DocumentId document, Instant until)
{
    m_db.execute(u"UPDATE refilings SET due_at = ? WHERE document_id = ?"_s, until, document);
}

void RefilingStore::hurry()
{
    m_db.execute(u"UPDATE refilings SET due_at = 0 WHERE due_at > 0"_s);
}

void RefilingStore::finish(DocumentId document)
{
    m_db.execute(u"DELETE FROM refilings WHERE document_id = ?"_s, document);
}

bool RefilingStore::isEmpty()
{
    return !m_db.query(u"SELECT EXISTS (SELECT 1 FROM refilings)"_s).one<bool>();
}

FilesToMove RefilingStore::count()
{
    FilesToMove files;
    auto rows =
        m_db.query(u"SELECT count(*) FILTER (WHERE due_at = 0), count(*) FILTER (WHERE due_at > 0) FROM refilings"_s);
    if (rows.next())
        rows.read(files.due, files.stuck);
    return files;
}

void RefilingStore::addMove(const Move& move, const QString& targetKey)
{
    m_db.execute(u"INSERT INTO moves (revision_id, target, target_key) VALUES (?, ?, ?)"_s, move.revision.id,
                 move.target, targetKey);
}

QList<Move> RefilingStore::moves()
{
    return m_db
        .query(u"SELECT "_s + revisionColumns
               + ", m.target FROM moves m CROSS JOIN revisions r ON r.id = m.revision_id ORDER BY m.revision_id"_L1)
        .all<Move>();
}

std::optional<QString> RefilingStore::targetOf(RevisionId revision)
{
    return m_db.query(u"SELECT target FROM moves WHERE revision_id = ?"_s, revision).first<QString>();
}

void RefilingStore::removeMove(RevisionId revision)
{
    m_db.execute(u"DELETE FROM moves WHERE revision_id = ?"_s, revision);
}

} // namespace pulldesk
