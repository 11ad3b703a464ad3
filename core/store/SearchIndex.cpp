#include "core/store/SearchIndex.h"

#include "core/domain/Text.h"
#include "core/store/ListQuery.h"
#include "core/store/SearchText.h"

namespace pulldesk {
namespace {

constexpr int tolerableBacklog = 200;
constexpr int textsAtOnce = 2000;
constexpr qsizetype gramLength = 3;
// More would narrow a search no further.
constexpr qsizetype mostWords = 6;
constexpr qsizetype longestWord = 24;

constexpr auto lastRead = "(SELECT text_id FROM search_progress)"_L1;
constexpr auto lastNoted = "(SELECT document_id FROM search_progress)"_L1;

QString selectUnread()
{
    return u"SELECT id FROM documents WHERE id > %1 UNION ALL SELECT document_id FROM search_texts WHERE id > %2"_s.arg(
        lastNoted, lastRead);
}

Sql withUnread(const QString& texts, const QVariantList& values)
{
    return {selectUnread()
                + u" UNION ALL SELECT t.document_id FROM (%1) m CROSS JOIN search_texts t ON t.id = m.id"_s.arg(texts),
            values};
}

QString textOf(std::u32string_view letters)
{
    return QString::fromUcs4(letters.data(), qsizetype(letters.size()));
}

/// An FTS5 query for the texts that have each three letters of it.
QString allGramsOf(std::u32string_view spelling)
{
    QStringList grams;
    for (std::size_t first = 0; first + gramLength <= spelling.size(); ++first)
        grams << u'"' + textOf(spelling.substr(first, gramLength)).replace(u'"', R"("")"_L1) + u'"';
    return u'(' + grams.join(" AND "_L1) + u')';
}

/// A short word is the start of some three letters, as each text ends in two more.
Sql startingWith(const QList<std::u32string>& spellings)
{
    QStringList selects;
    QVariantList values;
    for (const std::u32string& spelling : spellings) {
        const std::u32string first = spelling.substr(0, gramLength);
        selects << u"SELECT doc AS id FROM search_grams WHERE term >= ? AND term <= ?"_s;
        values << textOf(first) << textOf(first + std::u32string(gramLength - first.size(), QChar::LastValidCodePoint));
    }
    return withUnread(selects.join(" UNION ALL "_L1), values);
}

} // namespace

QList<Sql> SearchIndex::narrowingsFor(const QStringList& words)
{
    QList<Sql> narrowings;
    QStringList longWords;
    for (const QString& word : words.mid(0, mostWords)) {
        if (word.contains(QChar::Null) || !word.isValidUtf16())
            continue;
        QList<std::u32string> spellings;
        QStringList queries;
        for (const QString& spelling : spellingsOf(word)) {
            spellings << spelling.toStdU32String().substr(0, longestWord);
            if (spellings.last().size() >= gramLength)
                queries << allGramsOf(spellings.last());
        }
        if (queries.size() == spellings.size())
            longWords << u'(' + queries.join(" OR "_L1) + u')';
        else
            narrowings << startingWith(spellings);
    }
    if (!longWords.isEmpty())
        narrowings.prepend(withUnread(u"SELECT rowid AS id FROM search_index WHERE search_index MATCH ?"_s,
                                      {longWords.join(" AND "_L1)}));
    return narrowings;
}

bool SearchIndex::isBehind()
{
    return !m_db.team() && m_db.query(selectUnread() + " LIMIT 1 OFFSET ?"_L1, tolerableBacklog).next();
}

void SearchIndex::catchUp()
{
    m_db.transact([this] {
        m_db.execute(u"INSERT INTO search_texts (document_id) SELECT id FROM documents WHERE id > "_s + lastNoted);
        m_db.execute(u"UPDATE search_progress SET document_id = (SELECT coalesce(max(id), 0) FROM documents)"_s);
        // A document that was noted again later is read then.
        m_db.execute(
            u"INSERT INTO search_index (rowid, text) SELECT t.id, d.search_text || char(10) || coalesce(("
            "SELECT group_concat(lower(exception) || char(10) || coalesce(finding_code, error_code), char(10)) "
            "FROM dead_letters WHERE document_id = d.id), '') || char(10, 10) "
            "FROM (SELECT max(id) AS id, document_id FROM search_texts WHERE id > %1 AND id <= %1 + ? "
            "GROUP BY document_id) t CROSS JOIN documents d ON d.id = t.document_id ORDER BY t.id"_s.arg(lastRead),
            textsAtOnce);
        m_db.execute(
            u"UPDATE search_progress SET text_id = min(text_id + ?, (SELECT coalesce(max(id), 0) FROM search_texts))"_s,
            textsAtOnce);
    });
}

} // namespace pulldesk
