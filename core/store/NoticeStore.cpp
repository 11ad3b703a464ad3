#include "core/store/NoticeStore.h"

#include "core/store/DocumentStore.h"
#include "core/store/RowMappers.h"
#include "core/store/SettingsStore.h"

namespace pulldesk {

static void readFrom(Rows& rows, Notice& notice)
{
    rows.read(notice.kind, notice.message, notice.since);
}

QList<Notice> NoticeStore::all(Instant now)
{
    auto [notices, rest] = m_db.readAtOnce(
        [&] { return m_db.query(u"SELECT kind, message, since FROM notices ORDER BY since, kind"_s).all<Notice>(); },
        [&] { return restBefore(now); });
    if (rest) {
        notices.removeIf([](const Notice& notice) { return notice.kind == NoticeKind::NotRunning; });
        notices << *rest;
    }
    return notices;
}

void NoticeStore::raise(const Notice& notice)
{
    // The other kinds are raised again and again for as long as one trouble lasts.
    const bool isNewEvent = notice.kind == NoticeKind::Crash || notice.kind == NoticeKind::NotRunning
                            || notice.kind == NoticeKind::AlwaysChanging;
    m_db.execute(u"INSERT INTO notices (kind, message, since) VALUES (?, ?, ?) "
                 "ON CONFLICT (kind) DO UPDATE SET message = excluded.message, told = notices.told AND NOT ?"_s,
                 notice.kind, notice.message, notice.since, isNewEvent);
}

void NoticeStore::remove(NoticeKind kind)
{
    m_db.execute(u"DELETE FROM notices WHERE kind = ?"_s, kind);
}

QList<Notice> NoticeStore::untold()
{
    return m_db.query(u"SELECT kind, message, since FROM notices WHERE NOT told ORDER BY since, kind"_s).all<Notice>();
}

void NoticeStore::noteTold(NoticeKind kind)
{
    m_db.execute(u"UPDATE notices SET told = TRUE WHERE kind = ?"_s, kind);
}

void NoticeStore::noteAttended(Instant now)
{
    if (const auto rest = restBefore(now))
        raise(*rest);
    SettingsStore(m_db).setMemo(Memo::AttendedAt, toSql(now).toString());
}

std::optional<Notice> NoticeStore::restBefore(Instant now)
{
    // Without a schedule, nothing is missed. Where no engine has ever run, the first missed run stands in.
    auto [since, attended] = m_db.readAtOnce([&] { return DocumentStore(m_db).earliestRun(); },
                                             [&] { return SettingsStore(m_db).memo(Memo::AttendedAt); });
    if (since && !attended.isEmpty())
        fromSql(attended, *since);
    if (!since || now - *since < longestRest)
        return std::nullopt;
    const auto days = std::chrono::floor<std::chrono::days>(now - *since);
    return Notice{
        NoticeKind::NotRunning,
        Tr::tr("Pulldesk has not been running for %1, and nothing was checked in that time. Schedules work only "
               "while it runs.")
            .arg(describeDuration(days)),
        *since};
}

} // namespace pulldesk
