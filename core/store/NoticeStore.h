#pragma once

#include "core/domain/Notice.h"

namespace pulldesk {

class Database;

/// At most one notice of each kind.
class NoticeStore
{
public:
    explicit NoticeStore(Database& database)
        : m_db(database)
    {
    }

    /// So long without an engine is worth a notice. A weekend is not.
    static constexpr Duration longestRest = std::chrono::days(3);

    /// Oldest first. It includes that nothing is running, which nobody is there to write down.
    QList<Notice> all(Instant now);
    /// One of that kind that stands already keeps its time.
    void raise(const Notice& notice);
    /// For a notice that has been read or cured.
    void remove(NoticeKind kind);
    /// Those that no message has told of yet, oldest first.
    QList<Notice> untold();
    void noteTold(NoticeKind kind);
    /// Notes that an engine runs, or that a person looks. A long rest before that becomes a notice like the others.
    void noteAttended(Instant now);

private:
    std::optional<Notice> restBefore(Instant now);

    Database& m_db;
};

} // namespace pulldesk
