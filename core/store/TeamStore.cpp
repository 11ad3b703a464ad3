#include "core/store/TeamStore.h"

#include "core/store/Database.h"
#include "core/store/DatabaseFile.h"
#include "core/store/Dialect.h"
#include "core/store/PostgresConnection.h"

namespace pulldesk {
namespace {

// %1 is the lock space. A seat is a shared lock on the member's id, in a space of its rank's own above that one.
constexpr auto teamSchema = R"sql(
DROP SCHEMA IF EXISTS pulldesk CASCADE

CREATE SCHEMA pulldesk

CREATE TABLE team (
    id TEXT NOT NULL, schema_version INTEGER NOT NULL, commits INTEGER NOT NULL DEFAULT 0, archive TEXT NOT NULL,
    puller_id INTEGER, puller_has_resigned BOOLEAN NOT NULL DEFAULT TRUE)

CREATE TABLE members (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL UNIQUE, person TEXT NOT NULL, computer TEXT NOT NULL, has_left BOOLEAN NOT NULL DEFAULT FALSE)

CREATE VIEW seats AS
    WITH locks AS (
        SELECT pid, classid::bigint - %1 AS space, objid::bigint AS id FROM pg_locks
        WHERE locktype = 'advisory' AND granted AND objsubid = 2
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))
    SELECT id AS member_id, space - 1 AS rank, pid IN (SELECT pid FROM locks WHERE space = 0 AND id = %2) AS has_lock
    FROM locks WHERE space BETWEEN 1 AND 100

CREATE UNLOGGED TABLE progress (at timestamptz NOT NULL, transfers text NOT NULL)

CREATE FUNCTION share_progress(text) RETURNS void LANGUAGE sql
    AS $$ DELETE FROM progress; INSERT INTO progress VALUES (now(), $1) $$
)sql"_L1;

QString pullerKey()
{
    return u"(%1, %2)"_s.arg(lockSpace).arg(int(TeamLock::Puller));
}

QString seatKey(MemberId member, Rank rank)
{
    return u"(%1, %2)"_s.arg(lockSpace + 1 + int(rank)).arg(member.value);
}

} // namespace

static void readFrom(Rows& rows, Member& member)
{
    rows.read(member.id, member.person, member.computer, member.isOnline, member.isPreferred, member.isPuller,
              member.isThisOne);
}

static void readFrom(Rows& rows, LastPuller& puller)
{
    rows.read(puller.member, puller.hasResigned);
}

TeamSurvey TeamStore::survey()
{
    using Contents = TeamSurvey::Contents;
    const auto tables = m_db.query(u"SELECT n.nspname || '.' || c.relname FROM pg_class c "
                                   "JOIN pg_namespace n ON n.oid = c.relnamespace WHERE c.relkind IN ('r', 'p') "
                                   "AND n.nspname != 'information_schema' AND n.nspname !~ '^pg_'"_s)
                            .all<QString>();
    if (!tables.contains("pulldesk.team"_L1))
        return {tables.isEmpty() ? Contents::Nothing : Contents::Other};

    TeamSurvey survey;
    bool isUsed = true;
    if (auto rows = m_db.query(u"SELECT id, archive, commits > 0 FROM pulldesk.team"_s); rows.next())
        rows.read(survey.team, survey.archive, isUsed);
    survey.contents = isUsed ? Contents::Team : Contents::UnfinishedTeam;
    return survey;
}

void TeamStore::actAsOwner()
{
    m_db.query(u"SELECT set_config('role', pg_get_userbyid(datdba), TRUE) FROM pg_database "
               "WHERE datname = current_database() AND pg_has_role(datdba, 'MEMBER')"_s);
}

void TeamStore::found(const QString& team, const QString& archive)
{
    const QString schema = QString(teamSchema).arg(lockSpace).arg(int(TeamLock::Puller)).trimmed();
    for (const QString& statement : schema.split(u"\n\n"_s) + postgresFunctions())
        m_db.execute(statement);
    m_db.execute(u"INSERT INTO team (id, schema_version, archive) VALUES (?, ?, ?)"_s, team, latestSchemaVersion(),
                 archive);
}

void TeamStore::suggestArchive(const QString& archive)
{
    m_db.execute(u"UPDATE team SET archive = ?"_s, archive);
}

MemberId TeamStore::enrol(const QString& person, const QString& computer)
{
    const QString& key = m_db.team()->member;
    const auto known =
        m_db.query(u"SELECT id FROM members WHERE key = ? AND person = ? AND computer = ? AND NOT has_left"_s, key,
                   person, computer)
            .first<MemberId>();
    if (known)
        return *known;
    return {m_db.insert(upsert(u"members"_s, u"key"_s, u"person, computer, has_left"_s), key, person, computer, false)};
}

void TeamStore::markLeft()
{
    m_db.execute(u"UPDATE members SET has_left = TRUE WHERE key = ?"_s, m_db.team()->member);
}

QList<Member> TeamStore::members()
{
    return m_db
        .query(u"SELECT m.id, m.person, m.computer, count(s.rank) > 0, bool_or(s.rank = ?), "
               "bool_or(s.has_lock AND t.puller_id = m.id AND NOT t.puller_has_resigned), m.key = ? "
               "FROM team t, members m LEFT JOIN seats s ON s.member_id = m.id WHERE NOT m.has_left "
               "GROUP BY m.id ORDER BY m.id"_s,
               Rank::Preferred, m_db.team()->member)
        .all<Member>();
}

std::optional<Member> TeamStore::puller()
{
    const QList<Member> all = m_db.team() ? members() : QList<Member>();
    const auto found = std::ranges::find(all, true, &Member::isPuller);
    return found == all.end() ? std::nullopt : std::optional(*found);
}

void TeamStore::limitSilence(Duration silence)
{
    m_db.execute(u"SET idle_session_timeout = %1"_s.arg(silence.count()));
}

void TeamStore::ping()
{
    m_db.query(u"SELECT 1"_s);
}

void TeamStore::sit(MemberId member, Rank rank, std::optional<Rank> former)
{
    m_db.execute("SELECT pg_advisory_lock_shared"_L1 + seatKey(member, rank));
    if (former)
        m_db.execute("SELECT pg_advisory_unlock_shared"_L1 + seatKey(member, *former));
}

bool TeamStore::isOutranked(Rank rank)
{
    return m_db.query(u"SELECT 1 FROM seats WHERE rank > %1"_s.arg(int(rank))).next();
}

bool TeamStore::tryLockPuller()
{
    return m_db.query("SELECT pg_try_advisory_lock"_L1 + pullerKey()).one<bool>();
}

void TeamStore::unlockPuller()
{
    m_db.execute("SELECT pg_advisory_unlock"_L1 + pullerKey());
}

void TeamStore::stand()
{
    m_db.execute(u"SELECT pg_advisory_unlock_all()"_s);
}

LastPuller TeamStore::lastPuller()
{
    return m_db.query(u"SELECT puller_id, puller_has_resigned FROM team"_s).one<LastPuller>();
}

void TeamStore::setPuller(const LastPuller& puller)
{
    m_db.execute(u"UPDATE team SET puller_id = ?, puller_has_resigned = ?"_s, puller.member, puller.hasResigned);
}

void TeamStore::shareProgress(const QList<TransferProgress>& transfers)
{
    QStringList lines;
    for (const TransferProgress& each : transfers) {
        lines << u"%1 %2 %3 %4"_s.arg(each.document.value)
                     .arg(each.received)
                     .arg(each.bytesPerSecond)
                     .arg(each.total ? QString::number(*each.total) : QString());
    }
    m_db.execute(u"SELECT share_progress(?)"_s, lines.join(u'\n'));
}

QList<TransferProgress> TeamStore::progress()
{
    const auto text =
        m_db.query(u"SELECT transfers FROM progress WHERE at > now() - interval '3 s'"_s).first<QString>();
    QList<TransferProgress> transfers;
    for (const QString& line : text.value_or(QString()).split(u'\n', Qt::SkipEmptyParts)) {
        const QStringList numbers = line.split(u' ');
        const QString total = numbers.value(3);
        transfers << TransferProgress{{numbers.value(0).toLongLong()},
                                      numbers.value(1).toLongLong(),
                                      total.isEmpty() ? std::nullopt : std::optional(total.toLongLong()),
                                      numbers.value(2).toLongLong()};
    }
    return transfers;
}

} // namespace pulldesk
