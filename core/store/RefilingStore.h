#pragma once

#include "core/domain/Revision.h"

namespace pulldesk {

class Database;

struct FilesToMove
{
    qint64 due = 0;   ///< Documents whose turn is yet to come.
    qint64 stuck = 0; ///< Those with a file that could not be moved, and will be tried again.

    friend bool operator==(const FilesToMove&, const FilesToMove&) = default;
};

/// The documents whose files are to follow their details, and the moves that are under way.
class RefilingStore
{
public:
    enum class Naming { Keep, Renew };

    explicit RefilingStore(Database& database)
        : m_db(database)
    {
    }

    /// Passes over those that have no file, stored or on its way.
    void request(const QList<DocumentId>& documents, Naming naming = Naming::Keep);
    void requestAll();
    /// Not those whose pull is under way.
    QList<Refiling> due(Instant now, int most);
    std::optional<Instant> nextAfter(Instant now);
    void countNameClash(DocumentId document);
    void markRenamed(DocumentId document);
    void putOff(DocumentId document, Instant until);
    void hurry();
    void finish(DocumentId document);
    bool isEmpty();
    FilesToMove count();

    void addMove(const Move& move, const QString& targetKey);
    QList<Move> moves();
    std::optional<QString> targetOf(RevisionId revision);
    void removeMove(RevisionId revision);

private:
    Database& m_db;
};

} // namespace pulldesk
