#include "core/store/DocumentStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

QString selectDocuments(const QString& rest)
{
    return "SELECT "_L1 + documentColumns + " FROM documents d "_L1 + rest;
}

QString searchText(const Document& document)
{
    const QString address = document.url.toString(QUrl::PrettyDecoded);
    return searchable(QStringList{document.project, document.number, document.title, address}.join(u'\n'));
}

/// Sorts "RFI 9" before "RFI 10", by putting its length before each run of digits.
QString sortName(const Document& document)
{
    constexpr qsizetype longest = 48;
    const QString name = searchable(document.name());
    QString key;
    for (qsizetype i = 0; i < name.size() && key.size() < longest;) {
        if (!name[i].isDigit()) {
            key += name[i++];
            continue;
        }
        while (i + 1 < name.size() && name[i] == u'0' && name[i + 1].isDigit())
            ++i;
        const qsizetype start = i;
        while (i < name.size() && name[i].isDigit())
            ++i;
        key += QString::number(std::min<qsizetype>(i - start, 9)) + name.sliced(start, i - start);
    }
    return key;
}

StoreError lacking(DocumentId id)
{
    return {Tr::tr("The database refers to document %1, which it lacks.").arg(id.value), true};
}

} // namespace

static void readFrom(Rows& rows, ScheduledRun& run)
{
    rows.read(run.document, run.schedule, run.at);
}

std::optional<Document> DocumentStore::find(DocumentId id)
{
    return m_db.query(selectDocuments(u"WHERE id = ?"_s), id).first<Document>();
}

Document DocumentStore::get(DocumentId id)
{
    auto document = find(id);
    if (!document)
        throw lacking(id);
    return std::move(*document);
}

QHash<DocumentId, Document> DocumentStore::get(const QList<DocumentId>& ids)
{
    QHash<DocumentId, Document> documents;
    for (const Document& document : find(ids))
        documents.insert(document.id, document);
    for (const DocumentId id : ids) {
        if (!documents.contains(id))
            throw lacking(id);
    }
    return documents;
}

QList<Document> DocumentStore::find(const QList<DocumentId>& ids)
{
    return m_db.query(selectDocuments(u"WHERE id"_s + inList), ids).all<Document>();
}

QList<DocumentId> DocumentStore::missingAmong(const QList<DocumentId>& ids)
{
    return m_db.query(u"SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM documents)"_s, ids)
        .all<DocumentId>();
}

std::optional<Document> DocumentStore::findByUrl(const QUrl& url)
{
    return m_db.query(selectDocuments(u"WHERE kind = 'url' AND url = ?"_s), url).first<Document>();
}

bool DocumentStore::isVendorAddress(const QUrl& url)
{
    return m_db.query(u"SELECT EXISTS (SELECT 1 FROM documents WHERE kind = 'vendor_file' AND url = ?)"_s, url)
        .one<bool>();
}

QList<DocumentId> DocumentStore::pulled(const std::optional<QString>& project)
{
    Conditions where;
    where.add(u"pulling AND kind IN ('url', 'listing')"_s);
    where.addIfSet(u"project = ?"_s, project);
    return m_db.queryWith(u"SELECT id FROM documents"_s + where.sql(), where.values()).all<DocumentId>();
}

QList<DocumentId> DocumentStore::pullTargets(const QList<DocumentId>& ids)
{
    return m_db
        .query(u"SELECT DISTINCT iif(kind = 'unreadable_record', listing_id, id) FROM documents WHERE id"_s + inList,
               ids)
        .all<DocumentId>();
}

QList<DocumentId> DocumentStore::listingsOf(const QList<DocumentId>& ids)
{
    return m_db.query(u"SELECT DISTINCT listing_id FROM documents WHERE +listing_id IS NOT NULL AND id"_s + inList, ids)
        .all<DocumentId>();
}

QList<DocumentId> DocumentStore::idsOf(AccountId account)
{
    return m_db.query(u"SELECT id FROM documents WHERE account_id = ?"_s, account).all<DocumentId>();
}

QList<Document> DocumentStore::foundBy(DocumentId listing)
{
    return m_db.query(selectDocuments(u"WHERE listing_id = ?"_s), listing).all<Document>();
}

QStringList DocumentStore::projects()
{
    return m_db.query(u"SELECT DISTINCT project FROM documents ORDER BY project"_s).all<QString>();
}

DocumentId DocumentStore::add(const Document& document)
{
    return m_db
        .query(u"INSERT INTO documents (kind, url, host, type, project, number, title, sort_name, search_text, "
               "account_id, listing_id, web_page, schedule, if_match, pulling, next_run_at) "
               "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id"_s,
               document.kind, document.url, Host(document.url), document.type, document.project, document.number,
               document.title, sortName(document), searchText(document), document.account, document.listing,
               document.webPage, document.schedule, document.ifMatch, document.pulling, document.nextRunAt)
        .one<DocumentId>();
}

void DocumentStore::update(const Document& document)
{
    m_db.execute(
        u"UPDATE documents SET url = ?, host = ?, type = ?, project = ?, number = ?, title = ?, sort_name = ?, "
        "search_text = ?, account_id = ?, listed = ?, web_page = ?, schedule = ?, if_match = ?, pulling = ?, "
        "next_run_at = ?, etag = ?, last_modified = ?, validator_source = ? WHERE id = ?"_s,
        document.url, Host(document.url), document.type, document.project, document.number, document.title,
        sortName(document), searchText(document), document.account, document.listed, document.webPage,
        document.schedule, document.ifMatch, document.pulling, document.nextRunAt, document.validators.etag,
        document.validators.lastModified, document.validators.source, document.id);
}

QList<DocumentId> DocumentStore::stopPulling(const QList<DocumentId>& ids)
{
    return m_db
        .query(u"UPDATE documents SET pulling = 0, due_since = coalesce(due_since, next_run_at), next_run_at = NULL "
               "WHERE pulling AND id"_s
                   + inList + " RETURNING id"_L1,
               ids)
        .all<DocumentId>();
}

void DocumentStore::resumePulling(const QList<DocumentId>& ids,
                                  const std::function<std::optional<Instant>(const Schedule&)>& firstRun)
{
    QHash<QString, QList<DocumentId>> bySchedule;
    for (auto rows = m_db.query(u"SELECT schedule, id FROM documents WHERE NOT pulling AND id"_s + inList, ids);
         rows.next();) {
        QString text;
        rows.read(text);
        rows.read(bySchedule[text].emplace_back());
    }
    for (auto alike = bySchedule.cbegin(); alike != bySchedule.cend(); ++alike) {
        Schedule schedule;
        fromSql(alike.key(), schedule);
        m_db.execute(u"UPDATE documents SET pulling = 1, next_run_at = ? WHERE id"_s + inList, firstRun(schedule),
                     alike.value());
    }
}

void DocumentStore::detachLinks(const QList<DocumentId>& ids)
{
    m_db.execute(u"UPDATE documents SET account_id = NULL WHERE +kind = 'url' AND id"_s + inList, ids);
}

void DocumentStore::markUnchecked(DocumentId id)
{
    m_db.execute(u"UPDATE documents SET last_checked_at = NULL WHERE id = ?"_s, id);
}

Result<QStringList> DocumentStore::spellingsOf(const QString& project)
{
    QStringList names = projects();
    names.removeIf([&](const QString& name) { return name.compare(project, Qt::CaseInsensitive) != 0; });
    if (names.isEmpty())
        return Error{Tr::tr("There is no project named \"%1\".").arg(project)};
    return names;
}

void DocumentStore::markChecked(DocumentId id, Outcome outcome, std::optional<Instant> at)
{
    // A tally must still count a file as stored after a second pull has found it unchanged.
    m_db.execute(u"UPDATE documents SET last_checked_at = coalesce(?, last_checked_at), "
                 "due_since = iif(? IS NULL, due_since, NULL), "
                 "last_outcome = iif(last_outcome = 'stored', last_outcome, ?) WHERE id = ?"_s,
                 at, at, outcome, id);
}

void DocumentStore::setLastOutcome(DocumentId id, std::optional<Outcome> outcome)
{
    m_db.execute(u"UPDATE documents SET last_outcome = ? WHERE id = ?"_s, outcome, id);
}

void DocumentStore::clearOutcomes(const QList<DocumentId>& ids)
{
    for (const auto column : {"id"_L1, "listing_id"_L1})
        m_db.execute(
            u"UPDATE documents SET last_outcome = NULL WHERE last_outcome IS NOT NULL AND "_s + column + inList, ids);
}

void DocumentStore::setValidators(DocumentId id, const Validators& validators)
{
    m_db.execute(u"UPDATE documents SET etag = ?, last_modified = ?, validator_source = ? WHERE id = ?"_s,
                 validators.etag, validators.lastModified, validators.source, id);
}

void DocumentStore::setNotBefore(DocumentId id, Instant time)
{
    m_db.execute(u"UPDATE documents SET not_before = ? WHERE id = ?"_s, time, id);
}

QList<ScheduledRun> DocumentStore::runsDue(Instant time, int most)
{
    return m_db
        .query(u"SELECT id, schedule, next_run_at FROM documents WHERE next_run_at <= ? ORDER BY 3 LIMIT ?"_s, time,
               most)
        .all<ScheduledRun>();
}

QList<ScheduledRun> DocumentStore::runsAfter(Instant time)
{
    return m_db.query(u"SELECT id, schedule, next_run_at FROM documents WHERE next_run_at > ?"_s, time)
        .all<ScheduledRun>();
}

QList<ScheduledRun> DocumentStore::runsDueAmong(const QList<DocumentId>& ids, Instant time)
{
    return m_db
        .query(u"SELECT id, schedule, next_run_at FROM documents WHERE +next_run_at <= ? AND id"_s + inList, time, ids)
        .all<ScheduledRun>();
}

std::optional<Instant> DocumentStore::earliestRun()
{
    return m_db.query(u"SELECT next_run_at FROM documents WHERE next_run_at IS NOT NULL ORDER BY 1 LIMIT 1"_s)
        .first<Instant>();
}

QList<Schedule> DocumentStore::schedulesInUse()
{
    return m_db.query(u"SELECT DISTINCT schedule FROM documents WHERE +next_run_at IS NOT NULL"_s).all<Schedule>();
}

void DocumentStore::bringRunsForward(const Schedule& schedule, Instant after, Instant to)
{
    m_db.execute(u"UPDATE documents SET next_run_at = ? WHERE next_run_at > ? AND schedule = ?"_s, to, after, schedule);
}

void DocumentStore::setNextRun(DocumentId id, std::optional<Instant> time)
{
    m_db.execute(u"UPDATE documents SET next_run_at = ? WHERE id = ?"_s, time, id);
}

void DocumentStore::passRun(DocumentId id, std::optional<Instant> next)
{
    m_db.execute(u"UPDATE documents SET due_since = coalesce(due_since, next_run_at), next_run_at = ? WHERE id = ?"_s,
                 next, id);
}

void DocumentStore::keepOwedRun(DocumentId id, Instant now)
{
    m_db.execute(
        u"UPDATE documents SET due_since = iif(coalesce(due_since, next_run_at) <= ?, coalesce(due_since, next_run_at), NULL) WHERE id = ?"_s,
        now, id);
}

std::optional<Instant> DocumentStore::lastSuccess(const Host& host, Instant now)
{
    return m_db
        .query(u"SELECT last_checked_at FROM documents WHERE host = ? AND last_checked_at <= ? "
               "AND kind IN ('url', 'listing') ORDER BY 1 DESC LIMIT 1"_s,
               host, now)
        .first<Instant>();
}

QList<Document> DocumentStore::lastWorking(const Host& host, Instant now, int most, Sample sample)
{
    const auto order =
        sample == Sample::Random ? "random()"_L1 : "coalesce(p.attempts_charged, 0), d.last_checked_at DESC"_L1;
    return m_db
        .query(selectDocuments(u"LEFT JOIN pulls p ON p.document_id = d.id "
                               "WHERE d.host = ? AND d.last_checked_at IS NOT NULL AND d.kind IN ('url', 'listing') "
                               "AND d.letter_state IS NULL AND d.pulling AND d.not_before <= ? "
                               "AND (p.state IS NULL OR p.state IN ('queued', 'waiting') AND p.bytes_needed = 0) "
                               "ORDER BY %1 LIMIT ?"_s.arg(order)),
               host, now, most)
        .all<Document>();
}

} // namespace pulldesk
