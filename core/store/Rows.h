#pragma once

#include "core/store/SqlValue.h"

#include <QHash>

class QSqlQuery;

namespace pulldesk {

/// The result of a statement. Columns are read in order; a record takes as many as its `readFrom` overload reads.
class Rows
{
public:
    using Table = QList<QVariantList>;

    explicit Rows(Table table)
        : m_table(std::move(table))
    {
    }
    explicit Rows(std::shared_ptr<QSqlQuery> query)
        : m_query(std::move(query))
    {
    }
    ~Rows();
    Q_DISABLE_COPY_MOVE(Rows)

    bool next();
    qint64 changed() const;

    template<typename... T>
    void read(T&... values)
    {
        (readOne(values), ...);
    }

    template<typename T>
    std::optional<T> first()
    {
        std::optional<T> value;
        if (next())
            read(value.emplace());
        return value;
    }

    /// For a statement that always gives one row.
    template<typename T>
    T one()
    {
        return first<T>().value();
    }

    template<typename T>
    QList<T> all()
    {
        QList<T> values;
        while (next())
            read(values.emplace_back());
        return values;
    }

    /// Each row begins with its key.
    template<typename Key, typename T>
    QHash<Key, T> byKey()
    {
        QHash<Key, T> values;
        for (Key key{}; next();) {
            read(key);
            read(values[key]);
        }
        return values;
    }

private:
    template<typename T>
    void readOne(T& value)
    {
        if constexpr (requires { readFrom(*this, value); })
            readFrom(*this, value);
        else
            fromSql(takeColumn(), value);
    }

    QVariant takeColumn();

    std::shared_ptr<QSqlQuery> m_query; ///< Null where the rows are in the table.
    Table m_table;
    qsizetype m_row = -1;
    int m_column = 0;
};

} // namespace pulldesk
