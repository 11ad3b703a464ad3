#include "core/store/NewsStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

// Parameter: the last event that was told. Each start tries a dead sign-in again, which is no news when it fails.
constexpr auto untoldDeadLetters =
    " FROM dead_letters l WHERE +l.state = 'open' AND l.id IN (SELECT dead_letter_id FROM dead_letter_events e "
    "WHERE e.id > ? AND (+e.action = 'opened' OR +e.action = 'failed_again' AND ("
    "SELECT p.error_code != e.error_code OR p.action = 'requeued' AND (p.actor != '' OR p.error_code != "
    "'sign_in_required') FROM dead_letter_events p WHERE p.dead_letter_id = e.dead_letter_id AND p.id < e.id "
    "AND +p.action IN ('opened', 'failed_again', 'requeued') ORDER BY p.id DESC LIMIT 1)))"_L1;

// Parameter: the last revision that was told.
constexpr auto untoldArrivals = " FROM revisions r WHERE r.id > ? AND NOT r.backfilled"_L1;

} // namespace

static void readFrom(Rows& rows, NewsMark& mark)
{
    rows.read(mark.event, mark.revision);
}

NewsMark NewsStore::latest()
{
    return m_db.query(u"SELECT (SELECT max(id) FROM dead_letter_events), (SELECT max(id) FROM revisions)"_s)
        .one<NewsMark>();
}

NewsMark NewsStore::told()
{
    return m_db.query(u"SELECT event_id, revision_id FROM news_told"_s).one<NewsMark>();
}

void NewsStore::setTold(NewsMark mark)
{
    m_db.execute(u"UPDATE news_told SET event_id = ?, revision_id = ?"_s, mark.event, mark.revision);
}

QList<DeadLetterGroup> NewsStore::deadLetterCauses(EventId after)
{
    QList<DeadLetterGroup> groups;
    auto rows = m_db.query(u"SELECT iif(l.obstacle = 'none', l.error_code, l.obstacle), count(*)"_s + untoldDeadLetters
                               + " GROUP BY 1 ORDER BY 2 DESC, 1"_L1,
                           after);
    while (rows.next()) {
        DeadLetterGroup& group = groups.emplace_back();
        rows.read(group.key, group.count);
    }
    return groups;
}

QList<DeadLetterId> NewsStore::deadLetters(EventId after, int most)
{
    return m_db.query(u"SELECT l.id"_s + untoldDeadLetters + " ORDER BY l.id LIMIT ?"_L1, after, most)
        .all<DeadLetterId>();
}

News NewsStore::arrivalCount(RevisionId after)
{
    News news;
    auto rows = m_db.query(u"SELECT count(*) FILTER (WHERE first), count(*) FILTER (WHERE NOT first) FROM (SELECT NOT "
                           u"EXISTS (SELECT 1 FROM revisions "
                           "WHERE document_id = r.document_id AND id < r.id) AS first"_s
                               + untoldArrivals + ") arrivals"_L1,
                           after);
    if (rows.next())
        rows.read(news.added, news.superseded);
    return news;
}

QList<Revision> NewsStore::arrivals(RevisionId after, int most)
{
    return m_db.query(u"SELECT "_s + revisionColumns + untoldArrivals + " ORDER BY r.id LIMIT ?"_L1, after, most)
        .all<Revision>();
}

bool NewsStore::hasUnfinishedRun()
{
    return m_db
        .query(u"SELECT EXISTS (SELECT 1 FROM pulls WHERE probe != 'extra' "
               "AND NOT (state = 'waiting' AND wait_reason IN ('later', 'repoll')))"_s)
        .one<bool>();
}

} // namespace pulldesk
