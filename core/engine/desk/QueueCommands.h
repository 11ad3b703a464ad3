#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// Asking for pulls, calling them off, and pausing.
class QueueCommands
{
public:
    explicit QueueCommands(DeskContext& context);

    /// These return the documents whose tally tells how it went. A pull that is waiting is brought forward.
    Result<QList<DocumentId>> pull(const QList<DocumentId>& ids);
    Result<QList<DocumentId>> pullProject(const QString& project);
    Result<QList<DocumentId>> pullEverything();

    /// A pull whose file is already whole goes on. Returns how many were cancelled.
    Result<qint64> cancel(const QList<DocumentId>& ids);
    /// The same, within a transaction.
    qint64 cancelWithin(const QList<DocumentId>& ids);

    Result<void> pause();
    /// Ends one hold, or all; returns how many. Naming the archive also vouches for one that is unknown or in use.
    Result<qint64> resume(const std::optional<HoldScope>& scope);
    /// Removes these notices, until their trouble comes again.
    Result<void> markRead(const QList<NoticeKind>& notices);

private:
    void enqueueWithin(const QList<DocumentId>& ids, Priority priority);
    Result<QList<DocumentId>> enqueue(const QList<DocumentId>& ids, Priority priority);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
