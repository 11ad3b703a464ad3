#include "core/store/DocumentStore.h"

#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"
#include "core/store/StandingSql.h"

namespace pulldesk {
namespace {

QString selectDocuments(const QString& rest)
{
    return "SELECT "_L1 + documentColumns + " FROM documents d "_L1 + rest;
}

// The project has the first line to itself, which ProjectStore relies on.
QString searchText(const Document& document)
{
    const IssuerFacts& facts = document.facts;
    return searchable(QStringList{document.project, document.number, document.title,
                                  document.url.toString(QUrl::PrettyDecoded), describeLabel(facts.edition.label),
                                  formatDate(facts.edition.issuedOn), facts.status, formatDate(facts.dueOn),
                                  facts.ballInCourt, facts.discipline, facts.category}
                          .join(u'\n'))
           + squeezed(document.number, document.title);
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

static void readFrom(Rows& rows, KnownDocument& known)
{
    QString labels;
    rows.read(known.id, known.kind, known.presence, known.url, known.type, known.project, known.number, known.title,
              known.edition.label, known.edition.issuedOn, labels);
    known.storedLabels = labels.split(u'\n', Qt::SkipEmptyParts);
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
    if (ids.isEmpty())
        return {};
    return m_db.query(selectDocuments(u"WHERE id"_s + inList), ids).all<Document>();
}

QList<DocumentId> DocumentStore::missingAmong(const QList<DocumentId>& ids)
{
    return m_db
        .query(
            u"SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM documents d WHERE d.id = value) ORDER BY key"_s,
            ids)
        .all<DocumentId>();
}

std::optional<Document> DocumentStore::findByUrl(const QUrl& url)
{
    return m_db.query(selectDocuments(u"WHERE kind = 'url' AND url = ?"_s), url).first<Document>();
}

QList<Document> DocumentStore::findByPath(const QUrl& url)
{
    // '@' follows '?', so this range is exactly the links with a query.
    const QString path = toText(url.adjusted(QUrl::RemoveQuery));
    return m_db
        .query(selectDocuments(u"WHERE kind = 'url' AND url >= ? AND url < ? AND (url = ? OR url > ?)"_s), path,
               QString(path + u'@'), path, QString(path + u'?'))
        .all<Document>();
}

QList<Document> DocumentStore::findUnlinked(const QString& project, DocumentType type, const QString& number)
{
    return m_db
        .query(selectDocuments(u"WHERE kind = 'unlinked' AND number = ? COLLATE NOCASE AND +project = ? COLLATE NOCASE "
                               "AND +type = ? AND +presence = 'tracked'"_s),
               number, project, type)
        .all<Document>();
}

QList<KnownDocument> DocumentStore::known()
{
    return m_db
        .query(u"SELECT id, kind, presence, url, type, project, number, title, revision_label, issued_on, "
               "(SELECT group_concat(label, char(10)) FROM (SELECT label FROM revisions WHERE document_id = d.id ORDER "
               "BY sequence) labels) "
               "FROM documents d WHERE "_s
               + realDocument + " ORDER BY id"_L1)
        .all<KnownDocument>();
}

QList<DocumentId> DocumentStore::pullableAmong(const QList<DocumentId>& ids)
{
    return m_db
        .query(u"SELECT id FROM documents WHERE kind != 'unlinked' AND presence = 'tracked' AND id"_s + inList, ids)
        .all<DocumentId>();
}

QList<DocumentId> DocumentStore::pulled(const std::optional<QString>& project)
{
    Conditions where;
    where.add(u"pulling AND kind IN ('url', 'listing')"_s);
    where.addIfSet(u"project = ?"_s, project);
    return m_db.queryWith(u"SELECT id FROM documents"_s + where.sql() + " ORDER BY id"_L1, where.values())
        .all<DocumentId>();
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

DocumentId DocumentStore::add(const Document& document)
{
    const IssuerFacts& facts = document.facts;
    return {m_db.insert(
        u"INSERT INTO documents (kind, url, host, type, project, number, title, sort_name, search_text, "
        "account_id, listing_id, web_page, schedule, if_match, pulling, next_run_at, revision_label, issued_on, "
        "issuer_status, due_on, ball_in_court, discipline, category, presence, suspended) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
        document.kind, document.url, Host(document.url), document.type, document.project, document.number,
        document.title, sortName(document.name()), searchText(document), document.account, document.listing,
        document.webPage, document.schedule, document.ifMatch, document.pulling, document.nextRunAt,
        facts.edition.label, facts.edition.issuedOn, facts.status, facts.dueOn, facts.ballInCourt, facts.discipline,
        facts.category, document.presence, document.suspended)};
}

void DocumentStore::update(const Document& document)
{
    const IssuerFacts& facts = document.facts;
    m_db.execute(
        u"UPDATE documents SET kind = ?, url = ?, host = ?, type = ?, project = ?, number = ?, title = ?, sort_name = "
        u"?, "
        "search_text = ?, account_id = ?, listed = ?, web_page = ?, schedule = ?, if_match = ?, pulling = ?, "
        "next_run_at = ?, etag = ?, last_modified = ?, validator_source = ?, revision_label = ?, issued_on = ?, "
        "issuer_status = ?, due_on = ?, ball_in_court = ?, discipline = ?, category = ?, presence = ?, suspended = ? WHERE id = ?"_s,
        document.kind, document.url, Host(document.url), document.type, document.project, document.number,
        document.title, sortName(document.name()), searchText(document), document.account, document.listed,
        document.webPage, document.schedule, document.ifMatch, document.pulling, document.nextRunAt,
        document.validators.etag, document.validators.lastModified, document.validators.source, facts.edition.label,
        facts.edition.issuedOn, facts.status, facts.dueOn, facts.ballInCourt, facts.discipline, facts.category,
        document.presence, document.suspended, document.id);
}

QList<DocumentId> DocumentStore::stopPulling(const QList<DocumentId>& ids)
{
    return m_db
        .query(
            u"UPDATE documents SET pulling = FALSE, due_since = coalesce(due_since, next_run_at), next_run_at = NULL "
            "WHERE pulling AND id"_s
                + inList + " RETURNING id"_L1,
            ids)
        .all<DocumentId>();
}

void DocumentStore::suspend(const QList<DocumentId>& ids)
{
    m_db.execute(u"UPDATE documents SET suspended = TRUE WHERE id"_s + inList, stopPulling(ids));
}

QList<DocumentId> DocumentStore::suspendedAmong(const QList<DocumentId>& ids)
{
    return m_db.query(u"SELECT id FROM documents WHERE suspended AND id"_s + inList, ids).all<DocumentId>();
}

void DocumentStore::resumePulling(const QList<DocumentId>& ids,
                                  const std::function<std::optional<Instant>(const Schedule&)>& firstRun)
{
    m_db.execute(u"UPDATE documents SET suspended = presence != 'tracked' OR project IN (SELECT name FROM projects "
                 u"WHERE closed) "
                 "WHERE NOT pulling AND id"_s
                     + inList,
                 ids);
    QHash<QString, QList<DocumentId>> bySchedule;
    for (auto rows = m_db.query(
             u"SELECT schedule, id FROM documents WHERE NOT pulling AND NOT suspended AND id"_s + inList, ids);
         rows.next();) {
        QString text;
        rows.read(text);
        rows.read(bySchedule[text].emplace_back());
    }
    for (auto alike = bySchedule.cbegin(); alike != bySchedule.cend(); ++alike) {
        Schedule schedule;
        fromSql(alike.key(), schedule);
        m_db.execute(
            u"UPDATE documents SET pulling = TRUE, next_run_at = iif(kind = 'unlinked', NULL, CAST(? AS BIGINT)) "
            "WHERE id"_s
                + inList,
            firstRun(schedule), alike.value());
    }
}

void DocumentStore::detachLinks(const QList<DocumentId>& ids)
{
    m_db.execute(u"UPDATE documents SET account_id = NULL WHERE +kind IN ('url', 'unlinked') AND id"_s + inList, ids);
}

void DocumentStore::markUnchecked(DocumentId id)
{
    m_db.execute(u"UPDATE documents SET last_checked_at = NULL, due_since = NULL WHERE id = ?"_s, id);
}

bool DocumentStore::markAlwaysChanging(DocumentId id, Instant now)
{
    return m_db.query(u"UPDATE documents SET always_changing_at = ? WHERE id = ? AND always_changing_at IS NULL"_s, now,
                      id)
               .changed()
           > 0;
}

QList<Document> DocumentStore::alwaysChangingSince(Instant time)
{
    return m_db.query(selectDocuments(u"WHERE always_changing_at >= ? ORDER BY id"_s), time).all<Document>();
}

void DocumentStore::markChecked(DocumentId id, Outcome outcome, std::optional<Instant> at,
                                const std::optional<Validators>& validators)
{
    const auto ifGiven = [&](QByteArray Validators::*member) {
        return validators ? std::optional(*validators.*member) : std::nullopt;
    };

    // A tally must still count a file as stored after a second pull has found it unchanged.
    m_db.executeFor(
        id,
        u"UPDATE documents SET last_checked_at = coalesce(?, last_checked_at), "
        "due_since = iif(? IS NULL, due_since, NULL), "
        "last_outcome = iif(last_outcome = 'stored', last_outcome, ?), etag = coalesce(?, etag), "
        "last_modified = coalesce(?, last_modified), validator_source = coalesce(?, validator_source) WHERE id = ?"_s,
        at, at, outcome, ifGiven(&Validators::etag), ifGiven(&Validators::lastModified), ifGiven(&Validators::source),
        id);
}

void DocumentStore::setLastOutcome(DocumentId id, std::optional<Outcome> outcome)
{
    m_db.execute(u"UPDATE documents SET last_outcome = ? WHERE id = ?"_s, outcome, id);
}

void DocumentStore::markFailed(DocumentId id)
{
    m_db.execute(u"UPDATE documents SET last_outcome = ?, due_since = NULL WHERE id = ?"_s, Outcome::Failed, id);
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

QList<ScheduledRun> DocumentStore::runsDue(Instant time, int most)
{
    return m_db
        .query(u"SELECT id, schedule, next_run_at FROM documents WHERE next_run_at <= ? ORDER BY 3, 1 LIMIT ?"_s, time,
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
    m_db.executeFor(id, u"UPDATE documents SET next_run_at = ? WHERE id = ?"_s, time, id);
}

void DocumentStore::passRun(DocumentId id, std::optional<Instant> next)
{
    m_db.executeFor(
        id, u"UPDATE documents SET due_since = coalesce(due_since, next_run_at), next_run_at = ? WHERE id = ?"_s, next,
        id);
}

void DocumentStore::keepOwedRun(DocumentId id, Instant now)
{
    m_db.execute(
        u"UPDATE documents SET due_since = iif(coalesce(due_since, next_run_at) <= ?, coalesce(due_since, next_run_at), NULL) WHERE id = ?"_s,
        now, id);
}

void DocumentStore::keepOwedPulls(const QList<DocumentId>& ids, Instant now)
{
    m_db.execute(u"UPDATE documents SET due_since = p.queued_at FROM pulls p WHERE p.document_id = documents.id "
                 "AND due_since IS NULL AND p.queued_at < ? AND p.document_id"_s
                     + inList,
                 now - overdueGrace, ids);
}

bool DocumentStore::hasSucceededSince(Instant time, std::optional<AccountId> account)
{
    return m_db
        .query(u"SELECT 1 FROM documents WHERE last_checked_at > ? AND (? IS NULL OR account_id = ?) LIMIT 1"_s, time,
               account, account)
        .next();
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
                               "AND NOT d.failing AND d.pulling AND d.not_before <= ? "
                               "AND (p.state IS NULL OR p.state IN ('queued', 'waiting') AND p.bytes_needed = 0) "
                               "ORDER BY %1 LIMIT ?"_s.arg(order)),
               host, now, most)
        .all<Document>();
}

} // namespace pulldesk
