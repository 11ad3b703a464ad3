#pragma once

#include <QStringList>

namespace pulldesk {

class Database;
struct Sql;

/// Tells which documents a search need not read. It is SQLite's FTS5, over each three letters of a document's search
/// text and of its dead letters' errors.
///
/// A write only notes that a text is new, which costs a pull next to nothing. Such a document comes into question for
/// every search until catchUp() has read it, and a text that is gone stays in the index. So the index may name too many
/// documents but never too few, and what a search finds is decided by SearchText alone.
class SearchIndex
{
public:
    explicit SearchIndex(Database& database)
        : m_db(database)
    {
    }

    /// Each selects at least the documents in which all of `words` occur, which are as wordsOf() gives them.
    static QList<Sql> narrowingsFor(const QStringList& words);

    /// Whether enough is unread to slow a search. A team has no index, and is never behind.
    bool isBehind();
    /// Reads as much as fits a short transaction.
    void catchUp();

private:
    Database& m_db;
};

} // namespace pulldesk
