#include "core/store/DeadLetterStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto selectEvents =
    "SELECT e.id, e.dead_letter_id, l.document_id, e.at, e.actor, e.action, e.note, "
    "e.error_code, e.obstacle, l.finding_code FROM dead_letter_events e JOIN dead_letters l ON l.id = e.dead_letter_id "_L1;

QString selectLetters(const QString& rest)
{
    return "SELECT "_L1 + deadLetterColumns + " FROM dead_letters l "_L1 + rest;
}

/// The + keeps SQLite on the list of ids, which is the shorter way in.
QString selectLiveIn(const QList<DeadLetterState>& states, Origin origin = Origin::Pull)
{
    QStringList keys;
    for (const DeadLetterState state : states)
        keys << u'\'' + keyOf(state) + u'\'';
    return u"SELECT id FROM dead_letters WHERE %1 AND +state IN (%2) AND "_s.arg(
        origin == Origin::Pull ? "live"_L1 : "+error_code = 'finding'"_L1, keys.join(u','));
}

DeadLetterAction actionLeadingTo(DeadLetterState state)
{
    switch (state) {
    case DeadLetterState::Open:
        return DeadLetterAction::Reopened;
    case DeadLetterState::Snoozed:
        return DeadLetterAction::Snoozed;
    case DeadLetterState::Requeued:
        return DeadLetterAction::Requeued;
    case DeadLetterState::Dismissed:
        return DeadLetterAction::Dismissed;
    case DeadLetterState::Resolved:
        return DeadLetterAction::Resolved;
    }
    Q_UNREACHABLE();
}

} // namespace

static void readFrom(Rows& rows, DeadLetterEvent& event)
{
    rows.read(event.id, event.deadLetter, event.document, event.at, event.actor, event.action, event.note,
              event.errorCode, event.obstacle, event.findingCode);
}

static void readFrom(Rows& rows, Snooze& snooze)
{
    rows.read(snooze.letter, snooze.until);
}

static void readFrom(Rows& rows, Decision& decision)
{
    rows.read(decision.document, decision.code, decision.letter, decision.state, decision.snoozedUntil);
}

static void readFrom(Rows& rows, PutOff& putOff)
{
    rows.read(putOff.letter, putOff.state, putOff.length, putOff.priority, putOff.reason);
}

std::optional<DeadLetter> DeadLetterStore::find(DeadLetterId id)
{
    return m_db.query(selectLetters(u"WHERE id = ?"_s), id).first<DeadLetter>();
}

std::optional<DeadLetter> DeadLetterStore::live(DocumentId document)
{
    return m_db.query(selectLetters(u"WHERE live AND document_id = ?"_s), document).first<DeadLetter>();
}

bool DeadLetterStore::hasLive(DocumentId document)
{
    return m_db.query(u"SELECT 1 FROM dead_letters WHERE live AND document_id = ?"_s, document).next();
}

DeadLetterId DeadLetterStore::save(const DeadLetter& letter)
{
    constexpr auto fields =
        "document_id, state, live, error_code, exception, status_code, attempt_count, failed_at, "
        "snoozed_until, refused_name, blamed_on_outage, requeued_after_outage, repolled, "
        "first_failed_at, failure_count, marker, obstacle, finding_code, finding_key, revision_id"_L1;
    const std::optional<Finding>& finding = letter.finding;
    const bool isNew = letter.id == DeadLetterId();
    const QString sql = isNew ? u"INSERT INTO dead_letters (%1) VALUES (%2) RETURNING id"_s
                              : u"UPDATE dead_letters SET (%1) = (%2) WHERE id = ? RETURNING id"_s;
    const QVariantList values = sqlValues(
        letter.document, letter.state, letter.live, letter.failure.code, letter.failure.message, letter.statusCode,
        letter.attemptCount, letter.failedAt, letter.snoozedUntil, letter.refusedName, letter.blamedOnOutage,
        letter.requeuedAfterOutage, letter.repolled, letter.firstFailedAt, letter.failureCount, letter.marker,
        letter.failure.obstacle, finding ? std::optional(finding->code) : std::nullopt,
        finding ? std::optional(finding->key) : std::nullopt, finding ? finding->revision : std::nullopt);
    return m_db.queryWith(sql.arg(fields, placeholders(values.size())), isNew ? values : values + sqlValues(letter.id))
        .one<DeadLetterId>();
}

QList<DeadLetterId> DeadLetterStore::liveAmong(const QList<DeadLetterId>& ids, const QList<DeadLetterState>& states,
                                               Origin origin)
{
    if (ids.isEmpty() || states.isEmpty())
        return {};
    return m_db.query(selectLiveIn(states, origin) + "id"_L1 + inList, ids).all<DeadLetterId>();
}

QList<DeadLetterId> DeadLetterStore::liveOf(const QList<DocumentId>& documents, const QList<DeadLetterState>& states)
{
    return m_db.query(selectLiveIn(states) + "document_id"_L1 + inList, documents).all<DeadLetterId>();
}

QList<DeadLetterId> DeadLetterStore::missingAmong(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(
            u"SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM dead_letters l WHERE l.id = value) ORDER BY key"_s,
            ids)
        .all<DeadLetterId>();
}

QList<DocumentId> DeadLetterStore::documentsOf(const QList<DeadLetterId>& ids)
{
    return m_db.query(u"SELECT document_id FROM dead_letters WHERE id"_s + inList, ids).all<DocumentId>();
}

void DeadLetterStore::move(const QList<DeadLetterId>& ids, DeadLetterState state, const Signature& signature,
                           std::optional<Instant> snoozedUntil)
{
    if (ids.isEmpty())
        return;
    // A failure undoes the transaction anyway. To undo the statement alone, SQLite would copy each page that it
    // changes.
    m_db.execute(u"UPDATE OR FAIL dead_letters SET state = ?, snoozed_until = ? WHERE id"_s + inList, state,
                 snoozedUntil, ids);
    record(ids, actionLeadingTo(state), signature);
}

void DeadLetterStore::record(const QList<DeadLetterId>& ids, DeadLetterAction action, const Signature& signature)
{
    m_db.execute(u"INSERT INTO dead_letter_events (dead_letter_id, at, actor, action, note, error_code, obstacle) "
                 "SELECT id, ?, ?, ?, ?, error_code, obstacle FROM dead_letters WHERE id"_s
                     + inList + " ORDER BY id"_L1,
                 signature.at, signature.actor, action, signature.note, ids);
}

void DeadLetterStore::retire(const QList<DeadLetterId>& ids)
{
    m_db.execute(u"UPDATE dead_letters SET live = FALSE, state = iif(state = 'dismissed', state, 'resolved'), "
                 "snoozed_until = NULL, blamed_on_outage = FALSE, refused_name = '' WHERE id"_s
                     + inList,
                 ids);
}

QList<Snooze> DeadLetterStore::snoozesAmong(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(u"SELECT id, snoozed_until FROM dead_letters WHERE snoozed_until IS NOT NULL AND id"_s + inList, ids)
        .all<Snooze>();
}

QList<DeadLetterId> DeadLetterStore::snoozesEndedBy(Instant now)
{
    return m_db.query(u"SELECT id FROM dead_letters WHERE snoozed_until <= ?"_s, now).all<DeadLetterId>();
}

QList<PutOff> DeadLetterStore::putOffAfter(Instant time)
{
    return m_db
        .query(
            u"SELECT l.id, l.state, coalesce(l.snoozed_until, p.due_at) - e.at, p.priority, p.wait_reason "
            "FROM dead_letter_events e CROSS JOIN dead_letters l ON l.id = e.dead_letter_id "
            "LEFT JOIN pulls p ON p.document_id = l.document_id "
            "WHERE e.action IN ('snoozed', 'requeued') AND e.at > ? AND l.state = e.action "
            "AND (l.state = 'snoozed' OR p.state = 'waiting' AND p.wait_reason IN ('later', 'repoll')) "
            "AND e.id = (SELECT max(id) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = e.action)"_s,
            time)
        .all<PutOff>();
}

void DeadLetterStore::markStoppedPulling(const QList<DeadLetterId>& ids)
{
    m_db.execute(u"UPDATE dead_letters SET stopped_pulling = (SELECT pulling FROM documents WHERE id = document_id) "
                 "WHERE id"_s
                     + inList,
                 ids);
}

QList<DocumentId> DeadLetterStore::takeStoppedPulling(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(u"UPDATE dead_letters SET stopped_pulling = FALSE WHERE stopped_pulling AND id"_s + inList
                   + " RETURNING document_id"_L1,
               ids)
        .all<DocumentId>();
}

std::optional<Instant> DeadLetterStore::earliestSnoozeEnd()
{
    return m_db.query(u"SELECT snoozed_until FROM dead_letters WHERE snoozed_until IS NOT NULL ORDER BY 1 LIMIT 1"_s)
        .first<Instant>();
}

QList<Host> DeadLetterStore::hostsWithOutageLetters()
{
    return m_db
        .query(u"SELECT DISTINCT d.host FROM dead_letters l CROSS JOIN documents d ON d.id = l.document_id "
               "WHERE l.blamed_on_outage"_s)
        .all<Host>();
}

QList<DeadLetterId> DeadLetterStore::takeOutageLetters(const Host& host)
{
    const auto blamed = m_db.query(u"UPDATE dead_letters SET blamed_on_outage = FALSE WHERE blamed_on_outage "
                                   "AND (SELECT host FROM documents WHERE id = document_id) = ? RETURNING id"_s,
                                   host)
                            .all<DeadLetterId>();
    return m_db
        .query(u"UPDATE dead_letters SET requeued_after_outage = TRUE WHERE +state = 'open' "
               "AND (SELECT pulling FROM documents WHERE id = document_id) "
               "AND document_id NOT IN (SELECT document_id FROM pulls) AND id"_s
                   + inList + " RETURNING id"_L1,
               blamed)
        .all<DeadLetterId>();
}

QList<DeadLetterId> DeadLetterStore::awaitingSignIn(AccountId account, const QList<DeadLetterState>& states)
{
    return m_db
        .query(selectLiveIn(states)
                   + "id IN (SELECT id FROM dead_letters WHERE error_code = 'sign_in_required') "
                     "AND (SELECT account_id FROM documents WHERE id = document_id) = ?"_L1,
               account)
        .all<DeadLetterId>();
}

QList<DeadLetterId> DeadLetterStore::awaitingProxy(const QList<DeadLetterState>& states)
{
    return m_db.query(selectLiveIn(states) + "obstacle = 'proxy_sign_in'"_L1).all<DeadLetterId>();
}

QList<DocumentId> DeadLetterStore::documentsWithRefusedFiles()
{
    return m_db.query(u"SELECT document_id FROM dead_letters WHERE +live AND refused_name != ''"_s).all<DocumentId>();
}

QList<DeadLetterEvent> DeadLetterStore::history(DeadLetterId id)
{
    return m_db.query(selectEvents + u"WHERE e.dead_letter_id = ? ORDER BY e.id"_s, id).all<DeadLetterEvent>();
}

QList<DeadLetterEvent> DeadLetterStore::latestEvents(const QList<DeadLetterId>& ids, Changing what)
{
    const auto actions = what == Changing::Assignee
                             ? "= 'assigned'"_L1
                             : "IN ('requeued', 'snoozed', 'dismissed', 'reopened', 'resolved')"_L1;
    return m_db
        .query(
            selectEvents
                + u"WHERE e.id = (SELECT max(id) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action %1) AND l.id"_s
                      .arg(actions)
                + inList + " ORDER BY e.id"_L1,
            ids)
        .all<DeadLetterEvent>();
}

QList<DeadLetterId> DeadLetterStore::inOtherState(const QList<DeadLetterId>& ids, DeadLetterState state)
{
    return m_db.query(u"SELECT id FROM dead_letters WHERE state != ? AND id"_s + inList, state, ids)
        .all<DeadLetterId>();
}

QList<DeadLetterEvent> DeadLetterStore::eventsAfter(EventId after, std::optional<Origin> origin)
{
    Conditions where;
    where.add(u"e.id > ?"_s, after);
    if (origin)
        where.add(u"(e.error_code = 'finding') = ?"_s, origin == Origin::Finding);
    return m_db.queryWith(selectEvents + where.sql() + " ORDER BY e.id"_L1, where.values()).all<DeadLetterEvent>();
}

std::optional<DeadLetter> DeadLetterStore::finding(DocumentId document, const QString& key)
{
    return m_db
        .query(selectLetters(u"WHERE document_id = ? AND finding_key = ? AND +state != 'resolved' ORDER BY id DESC"_s),
               document, key)
        .first<DeadLetter>();
}

void DeadLetterStore::moveFindings(DocumentId from, DocumentId to, const std::optional<QList<RevisionId>>& only)
{
    Conditions where;
    where.add(u"finding_key IS NOT NULL AND document_id = ?"_s, from);
    where.addIfSet(u"revision_id"_s + inList, only);
    m_db.executeWith(u"UPDATE dead_letters SET document_id = ?"_s + where.sql(),
                     QVariantList{toSql(to)} + where.values());
}

QList<DeadLetterId> DeadLetterStore::assign(const QList<DeadLetterId>& ids, const QString& assignee)
{
    return m_db
        .query(u"UPDATE dead_letters SET assignee = ? WHERE assignee != ? AND id"_s + inList + " RETURNING id"_L1,
               assignee, assignee, ids)
        .all<DeadLetterId>();
}

QList<DocumentId> DeadLetterStore::liveOrDecidedAmong(const QList<DocumentId>& documents)
{
    return m_db
        .query(u"SELECT document_id FROM dead_letters WHERE live AND document_id%1 "
               "UNION ALL SELECT document_id FROM decisions WHERE document_id%1"_s.arg(inList),
               documents, documents)
        .all<DocumentId>();
}

std::optional<Decision> DeadLetterStore::decision(DocumentId document, ErrorCode code)
{
    return m_db
        .query(u"SELECT document_id, error_code, dead_letter_id, state, snoozed_until FROM decisions "
               "WHERE document_id = ? AND error_code = ?"_s,
               document, code)
        .first<Decision>();
}

void DeadLetterStore::keep(const Decision& decision)
{
    m_db.execute(upsert(u"decisions"_s, u"document_id, error_code"_s, u"dead_letter_id, state, snoozed_until"_s),
                 decision.document, decision.code, decision.letter, decision.state, decision.snoozedUntil);
}

void DeadLetterStore::forget(const Decision& decision)
{
    m_db.execute(u"DELETE FROM decisions WHERE document_id = ? AND error_code = ?"_s, decision.document, decision.code);
}

void DeadLetterStore::forgetDecisions(const QList<DocumentId>& documents)
{
    m_db.execute(u"DELETE FROM decisions WHERE document_id"_s + inList, documents);
}

} // namespace pulldesk
