#include "core/store/ListQuery.h"

#include "core/store/RowMappers.h"
#include "core/store/SearchIndex.h"
#include "core/store/SearchText.h"

#include <charconv>
#include <numeric>

namespace pulldesk {
namespace {

using Numbers = std::vector<qint64>;

/// A start is looked for among so many of the first in the order.
constexpr int longestWalk = 1500;
/// Or among the first of so many candidates.
constexpr int mostCandidates = 4 * ListQuery::few;

Sql operator+(const Sql& first, const Sql& second)
{
    return {first.text + second.text, first.values + second.values};
}

Sql clauseOf(const Conditions& conditions)
{
    return {conditions.sql(), conditions.values()};
}

bool sortsRows(const ListQuery& list)
{
    return list.sorting.of == Sorting::Of::Rows;
}

QString rowIdOf(const ListQuery& list)
{
    return list.source ? QString(list.source->alias + ".id"_L1) : u"d.id"_s;
}

QString rowsOf(const RowSource& source)
{
    return source.table + u' ' + source.alias;
}

/// Follows a FROM that has `documents d`.
QString joinRows(const ListQuery& list)
{
    const auto& source = list.source;
    return source ? u" CROSS JOIN %1 INDEXED BY %2 ON %3.document_id = d.id"_s.arg(rowsOf(*source), source->byDocument,
                                                                                   source->alias)
                  : QString();
}

Sql whereAll(const ListQuery& list)
{
    Conditions where = list.ofRows;
    where.add(list.ofDocuments);
    return clauseOf(where);
}

/// What is sorted, and its id.
std::pair<QString, QString> sortedBy(const ListQuery& list)
{
    return sortsRows(list) ? std::pair(rowsOf(list.source.value()), rowIdOf(list))
                           : std::pair(u"documents d"_s, u"d.id"_s);
}

QString orderOf(QStringList terms, Qt::SortOrder direction)
{
    terms.removeAll(QString());
    terms.removeDuplicates();
    for (QString& term : terms) {
        if (direction == Qt::AscendingOrder)
            continue;
        if (term.endsWith(" NULLS FIRST"_L1))
            term.replace(" NULLS FIRST"_L1, " DESC NULLS LAST"_L1);
        else
            term = term.endsWith(" DESC"_L1) ? term.chopped(5) : QString(term + " DESC"_L1);
    }
    return " ORDER BY "_L1 + terms.join(u", ");
}

/// Selects `id` of all that is sorted, by the columns alone.
Sql inOrder(const ListQuery& list, const Conditions& where, Qt::SortOrder direction)
{
    const Sorting& sorting = list.sorting;
    const auto [table, id] = sortedBy(list);
    const QString index = sorting.index.isEmpty() ? QString() : QString(" INDEXED BY "_L1 + sorting.index);
    return Sql{u"SELECT %1 AS id FROM %2%3"_s.arg(id, table, index)} + clauseOf(where)
           + Sql{orderOf(sorting.columns + QStringList{id}, direction)};
}

/// One column of `rows` as one value, in their order.
Sql listOf(const QString& column, const Sql& rows)
{
    return Sql{u"(SELECT %1 FROM ("_s.arg(numberList(column))} + rows + Sql{u") listed)"_s};
}

Numbers numbersOf(Database& database, const Sql& sql)
{
    const auto all = database.queryWith(sql.text, sql.values).all<qint64>();
    return {all.cbegin(), all.cend()};
}

// Two numbers travel as one: ids stay far below 2^32.
constexpr int halfWidth = 32;

QString paired(const QString& high, const QString& low)
{
    return u"((%1) << %2) + %3"_s.arg(high, QString::number(halfWidth), low);
}

std::size_t highOf(qint64 pair)
{
    return std::size_t(pair >> halfWidth);
}

std::size_t lowOf(qint64 pair)
{
    return std::size_t(pair & ((qint64(1) << halfWidth) - 1));
}

/// Sorts by a key that is no larger than the number of rows in a table, and keeps the order of equals.
template<typename KeyOf>
void sortByCounting(Numbers& numbers, KeyOf keyOf)
{
    std::vector<std::size_t> places;
    for (const qint64 number : numbers) {
        const std::size_t key = keyOf(number);
        if (key >= places.size())
            places.resize(2 * key + 1);
        ++places[key];
    }
    std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t(0));
    Numbers sorted(numbers.size());
    for (const qint64 number : numbers)
        sorted[places[keyOf(number)]++] = number;
    numbers = std::move(sorted);
}

/// Tells where in a list an id stands, from 1, or 0.
class Places
{
public:
    explicit Places(const Numbers& ids)
    {
        std::size_t place = 0;
        for (const qint64 id : ids) {
            const std::size_t index = lowOf(id);
            if (index >= m_places.size())
                m_places.resize(2 * index + 1);
            m_places[index] = ++place;
        }
    }

    std::size_t of(std::size_t id) const { return id < m_places.size() ? m_places[id] : 0; }

private:
    std::vector<std::size_t> m_places;
};

/// Selects `id` and `document_id` of the rows that match. A document's conditions are left to selectDocuments().
Sql selectRows(const ListQuery& list)
{
    if (!list.source)
        return Sql{u"SELECT d.id, d.id AS document_id FROM documents d"_s} + clauseOf(list.ofDocuments);
    const RowSource& source = *list.source;
    return list.allRows.value_or(Sql{u"SELECT %1.id, %1.document_id FROM %2"_s.arg(source.alias, rowsOf(source))}
                                 + clauseOf(list.ofRows));
}

Sql selectDocuments(const ListQuery& list)
{
    return Sql{u"SELECT d.id FROM documents d"_s} + clauseOf(list.ofDocuments);
}

/// Ids in their order, or else each behind its rank.
Sql listOrder(const ListQuery& list)
{
    if (list.sorting.rank.isEmpty())
        return listOf(u"id"_s, inOrder(list, list.range, Qt::AscendingOrder));
    const auto [table, id] = sortedBy(list);
    return listOf(u"ranked"_s, {u"SELECT %1 AS ranked FROM %2"_s.arg(paired(list.sorting.rank, id), table)});
}

Numbers putTogether(Database& database, const ListQuery& list)
{
    const Sorting& sorting = list.sorting;
    const bool isSorted = !sorting.columns.isEmpty() || !sorting.rank.isEmpty();
    const bool asksDocuments = list.source && !list.ofDocuments.isEmpty();
    const bool needsOwners = asksDocuments || (list.source && !sortsRows(list));
    const Sql nothing{u"NULL"_s};
    const Sql comma{u", "_s};
    // One statement, so that the three lists are of one moment.
    const Sql sql = list.with + Sql{u"SELECT "_s}
                    + listOf(needsOwners ? paired(u"document_id"_s, u"id"_s) : u"id"_s, selectRows(list)) + comma
                    + (asksDocuments ? listOf(u"id"_s, selectDocuments(list)) : nothing) + comma
                    + (isSorted ? listOrder(list) : nothing);
    auto answer = database.queryWith(sql.text, sql.values);
    answer.next();
    Numbers rows = readNumbers(answer);
    const Places documents(readNumbers(answer));
    Numbers order = readNumbers(answer);

    if (asksDocuments)
        std::erase_if(rows, [&](qint64 row) { return documents.of(highOf(row)) == 0; });
    if (!sorting.rank.isEmpty()) {
        sortByCounting(order, lowOf);
        sortByCounting(order, highOf);
    }
    const bool sortsOwners = list.source && !sortsRows(list);
    if (sortsOwners || !isSorted)
        sortByCounting(rows, lowOf);
    if (isSorted) {
        const Places places(order);
        sortByCounting(rows, [&](qint64 row) { return places.of(sortsOwners ? highOf(row) : lowOf(row)); });
    }
    for (qint64& row : rows)
        row = qint64(lowOf(row));
    if (list.direction == Qt::DescendingOrder)
        std::ranges::reverse(rows);
    return rows;
}

/// The `id` of each of `rows`, which come as one value.
Numbers idsListed(Database& database, const Sql& with, const Sql& rows)
{
    const Sql sql = with + Sql{u"SELECT "_s} + listOf(u"id"_s, rows);
    auto answer = database.queryWith(sql.text, sql.values);
    answer.next();
    return readNumbers(answer);
}

/// What `narrowing` selects, each once and in order, unless that is more than `most`.
std::optional<QList<DocumentId>> candidatesOf(Database& database, const Sql& with, const Sql& narrowing, int most)
{
    Numbers numbers = idsListed(database, with, narrowing + Sql{u" LIMIT %1"_s.arg(most + 1)});
    if (std::ssize(numbers) > most)
        return std::nullopt;
    std::sort(numbers.begin(), numbers.end());
    numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
    return asIds<DocumentId>(numbers);
}

QString wholeOrderOf(const ListQuery& list)
{
    const Sorting& sorting = list.sorting;
    return orderOf(QStringList{sorting.rank} + sorting.columns + QStringList{sortedBy(list).second, rowIdOf(list)},
                   list.direction);
}

/// Those of the first rank stand in the order of their ids, ahead of all others.
ListQuery firstRankOf(ListQuery list)
{
    if (const QString rank = std::exchange(list.sorting.rank, {}); !rank.isEmpty())
        list.ofRows.add(u"(%1) = ?"_s.arg(rank), list.direction == Qt::AscendingOrder ? 0 : list.sorting.lastRank);
    return list;
}

Numbers askServer(Database& database, const ListQuery& list, const Sql& order)
{
    const bool needsDocuments = !sortsRows(list) || !list.ofDocuments.isEmpty();
    const QString from = needsDocuments ? "documents d"_L1 + joinRows(list) : rowsOf(list.source.value());
    return idsListed(database, list.with,
                     Sql{u"SELECT %1 FROM %2"_s.arg(rowIdOf(list), from)} + whereAll(list) + order);
}

} // namespace

QString isAmong(const QString& column, const QString& select)
{
    return u"(EXISTS %2 AND %1 IN %2)"_s.arg(column, select);
}

QString numberList(const QString& number)
{
    return u"CAST(group_concat(%1) AS BLOB)"_s.arg(number);
}

std::vector<qint64> readNumbers(Rows& rows)
{
    QByteArray list;
    rows.read(list);
    Numbers numbers;
    const char* const end = list.constData() + list.size();
    for (const char* next = list.constData(); next < end;)
        next = std::from_chars(next, end, numbers.emplace_back()).ptr + 1;
    return numbers;
}

std::vector<qint64> ListQuery::numbers(Database& database, Extent extent) const
{
    if (!database.team())
        return extent == Extent::Start ? start(database) : whole(database);

    if (extent == Extent::Whole)
        return askServer(database, *this, {wholeOrderOf(*this)});

    const QString limit = u" LIMIT %1"_s.arg(longestStart);
    if (!sorting.rank.isEmpty()) {
        const ListQuery first = firstRankOf(*this);
        if (Numbers found = askServer(database, first, {wholeOrderOf(first) + limit});
            std::ssize(found) == longestStart)
            return found;
    }
    return askServer(database, *this, {wholeOrderOf(*this) + limit});
}

std::vector<qint64> ListQuery::best(Database& database, const QList<Tier>& tiers, qsizetype most) const
{
    if (database.team()) {
        ListQuery ranked = *this;
        QVariantList values;
        ranked.sorting.rank = u"CASE"_s;
        for (qsizetype i = 0; i < tiers.size(); ++i) {
            ranked.sorting.rank += u" WHEN %1 THEN %2"_s.arg(tiers[i].ofDocuments.expression()).arg(i);
            values += tiers[i].ofDocuments.values();
        }
        ranked.sorting.rank += u" ELSE %1 END"_s.arg(tiers.size());
        return askServer(database, ranked, {wholeOrderOf(ranked) + u" LIMIT %1"_s.arg(most), values});
    }

    Numbers best;
    const auto take = [&](const ListQuery& list, Extent extent) {
        for (const qint64 id : std::ssize(best) < most ? list.numbers(database, extent) : Numbers()) {
            if (std::ssize(best) < most && std::ranges::count(best, id) == 0)
                best.push_back(id);
        }
    };
    for (const Tier& tier : tiers + QList{Tier{.narrowings = narrowings}}) {
        ListQuery list = *this;
        list.ofDocuments.add(tier.ofDocuments);
        list.narrowings = tier.narrowings;
        list.range.add(tier.range);
        for (const Extent extent : tier.extents)
            take(list, extent);
    }
    return best;
}

std::optional<Sql> ListQuery::fromFew(Database& database) const
{
    if (database.team())
        return std::nullopt;
    for (const Sql& narrowing : narrowings) {
        if (const auto documents = candidatesOf(database, with, narrowing, few)) {
            return Sql{" FROM json_each(?) j CROSS JOIN documents d NOT INDEXED ON d.id = j.value"_L1 + joinRows(*this),
                       {toSql(*documents)}}
                   + whereAll(*this);
        }
    }
    return std::nullopt;
}

std::vector<qint64> ListQuery::start(Database& database) const
{
    const ListQuery walk = firstRankOf(*this);
    const QString joins = sortsRows(*this)
                              ? u" CROSS JOIN %1 NOT INDEXED ON %2.id = w.id CROSS JOIN documents d NOT INDEXED "
                                "ON d.id = %2.document_id"_s.arg(rowsOf(source.value()), source->alias)
                              : QString(" CROSS JOIN documents d NOT INDEXED ON d.id = w.id"_L1 + joinRows(*this));

    const auto walkAmong = [&](const Conditions& where, int length) {
        return numbersOf(database, with + Sql{u"SELECT %1 FROM ("_s.arg(rowIdOf(*this))}
                                       + inOrder(*this, where, direction) + Sql{u" LIMIT %1) w"_s.arg(length) + joins}
                                       + whereAll(walk) + Sql{wholeOrderOf(walk) + u" LIMIT %1"_s.arg(longestStart)});
    };

    constexpr int shortWalk = 3 * longestStart;
    Numbers found = walkAmong(range, shortWalk);
    if (std::ssize(found) < longestStart)
        found = walkAmong(range, longestWalk);
    if (!found.empty() || sortsRows(*this) || narrowings.isEmpty())
        return found;

    // Many may match and yet all stand far down, as numbers do that begin alike. The walk then passes over the others.
    const auto candidates = candidatesOf(database, with, narrowings.first(), mostCandidates);
    if (!candidates || candidates->size() <= few)
        return found;
    Conditions where = range;
    where.add(u"+d.id"_s + inList, *candidates);
    return walkAmong(where, shortWalk);
}

std::vector<qint64> ListQuery::whole(Database& database) const
{
    if (const auto from = fromFew(database))
        return numbersOf(database, with + Sql{"SELECT "_L1 + rowIdOf(*this)} + *from + Sql{wholeOrderOf(*this)});
    return putTogether(database, *this);
}

Sorting DocumentSortings::byName()
{
    return {.columns = {u"d.sort_name"_s, u"d.project"_s}, .index = u"documents_by_sort_name"_s};
}

Sorting DocumentSortings::byTitle()
{
    return {.columns = {u"d.title COLLATE NOCASE"_s}, .index = u"documents_by_title"_s};
}

Sorting DocumentSortings::byProject()
{
    return {.columns = {u"d.project"_s, u"d.type"_s, u"d.sort_name"_s, u"d.kind"_s}, .index = u"documents_by_name"_s};
}

Sorting DocumentSortings::byType()
{
    return {.columns = {u"d.type"_s, u"d.sort_name"_s, u"d.project"_s}, .index = u"documents_by_type"_s};
}

Sorting DocumentSortings::bySource()
{
    return {.columns = {u"d.host"_s}, .index = u"documents_by_host"_s};
}

void keepDocuments(ListQuery& list, const std::optional<QString>& project, std::optional<DocumentType> type,
                   const QString& text)
{
    Conditions scope;
    scope.addIfSet(u"d.project = ?"_s, project);
    scope.addIfSet(u"d.type = ?"_s, type);
    list.ofDocuments.add(scope);
    addWords(list.ofDocuments, u"d.search_text"_s, text);
    list.narrowings += SearchIndex::narrowingsFor(wordsOf(text));
    if (!scope.isEmpty())
        list.narrowings << Sql{u"SELECT d.id FROM documents d"_s} + clauseOf(scope);

    // Numbers tend to begin with their type, so that a walk along all names might be long in reaching it.
    const QString& index = list.sorting.index;
    if (type && (index == DocumentSortings::byName().index || index == DocumentSortings::byType().index)) {
        list.sorting = DocumentSortings::byType();
        list.range.add(u"d.type = ?"_s, *type);
    } else if (index == DocumentSortings::byProject().index) {
        list.range = scope;
    }
}

} // namespace pulldesk
