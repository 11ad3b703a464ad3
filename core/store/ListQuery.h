#pragma once

#include "core/domain/Document.h"
#include "core/domain/Extent.h"
#include "core/store/Database.h"

namespace pulldesk {

/// A statement or a part of one, and the values of its parameters.
struct Sql
{
    QString text;
    QVariantList values = {};
};

template<typename IdType>
QList<IdType> asIds(const std::vector<qint64>& numbers)
{
    QList<IdType> ids(std::ssize(numbers));
    std::ranges::transform(numbers, ids.begin(), [](qint64 number) { return IdType{number}; });
    return ids;
}

/// Whether `column` is one of what `select` gives, which is in brackets. Where that is nothing, a row costs far less.
QString isAmong(const QString& column, const QString& select);

/// An aggregate that makes one value of many numbers. Qt takes longer to hand over a row than SQLite to find it.
QString numberList(const QString& number);
/// Reads that.
std::vector<qint64> readNumbers(Rows& rows);

/// A table whose rows each belong to a document.
struct RowSource
{
    QString table;
    QString alias;
    QString byDocument; ///< The index that leads from a document to its rows.
};

/// Ids settle what it leaves open, and its descending order is the exact reverse of its ascending one.
struct Sorting
{
    enum class Of { Documents, Rows };

    Of of = Of::Documents;
    QStringList columns = {}; ///< The first of `index`. With none, the order is that of the ids.
    QString index = {};
    /// In place of columns: an expression with the values 0 to `lastRank`.
    QString rank = {};
    int lastRank = 1;
};

/// Which rows a list has, and in what order. SQLite would find them by sorting wide rows, or by looking each one up
/// from an index, and either takes long where they are many. So a list is answered in one of three ways:
///
/// - Its start, by a short walk along the index of its order.
/// - Where an index shows that few documents come into question, from those.
/// - Otherwise by reading what matches and what the order is, each from end to end, and putting the two together.
///
/// A team's server chooses among such ways by itself, and is asked one plain question.
struct ListQuery
{
    /// Up to so many documents are looked up one by one.
    static constexpr int few = 8000;

    std::optional<RowSource> source = {}; ///< With none, the rows are the documents.
    Sql with = {};                        ///< Precedes each statement.
    Conditions ofDocuments = {};          ///< On `documents d`.
    Conditions ofRows = {};               ///< On the source.
    /// Each selects as `id`, along an index, at least the documents of all rows that match. A search's are first.
    QList<Sql> narrowings = {};
    /// Selects `id` and `document_id` of exactly the rows that `ofRows` leaves, faster than by testing each.
    std::optional<Sql> allRows = {};
    Sorting sorting = {};
    Conditions range = {}; ///< Those of the conditions above that the sorting's index can decide.
    Qt::SortOrder direction = Qt::AscendingOrder;

    template<typename IdType>
    QList<IdType> ids(Database& database, Extent extent) const
    {
        return asIds<IdType>(numbers(database, extent));
    }

    /// Those of its rows that also meet further conditions.
    struct Tier
    {
        Conditions ofDocuments = {};
        QList<Sql> narrowings = {};
        Conditions range = {};
        QList<Extent> extents = {Extent::Start, Extent::Whole}; ///< What SQLite is asked, until there are enough.
    };
    /// The first rows of one tier after the other, and then of the rest.
    std::vector<qint64> best(Database& database, const QList<Tier>& tiers, qsizetype most) const;

    /// The FROM and WHERE that give all its rows, if few documents come into question.
    std::optional<Sql> fromFew(Database& database) const;

private:
    std::vector<qint64> numbers(Database& database, Extent extent) const;
    std::vector<qint64> start(Database& database) const;
    std::vector<qint64> whole(Database& database) const;
};

/// The order of documents by name, by project, and so on, for each list that shows documents.
struct DocumentSortings
{
    static Sorting byName();
    static Sorting byTitle();
    static Sorting byProject();
    static Sorting byType();
    static Sorting bySource();
};

/// Leaves the documents of a project and a type in which every word of `text` occurs. The sorting must be set.
void keepDocuments(ListQuery& list, const std::optional<QString>& project, std::optional<DocumentType> type,
                   const QString& text);

} // namespace pulldesk
