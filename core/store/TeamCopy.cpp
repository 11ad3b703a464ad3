#include "core/store/TeamCopy.h"

#include "core/domain/Text.h"
#include "core/store/Database.h"
#include "core/store/Dialect.h"
#include "core/store/Schema.h"
#include "core/store/SettingsStore.h"

namespace pulldesk {
namespace {

constexpr int rowsPerPage = 250;

struct TableShape
{
    QString name;
    QString sql;
    QStringList columns;
    QList<QMetaType::Type> types;
    QStringList key;
    QString rowId; ///< Empty if it has none of its own.
    QStringList indexes;

    bool neverReusesIds() const { return sql.contains("AUTOINCREMENT"_L1); }
};

struct SchemaShape
{
    QList<TableShape> tables;                    ///< Each after those that it refers to.
    QList<std::pair<QString, QString>> triggers; ///< Their names and statements.
};

void describeColumns(Database& model, TableShape& table)
{
    for (auto rows = model.query(u"SELECT name, type FROM pragma_table_info(?)"_s, table.name); rows.next();) {
        QString type;
        rows.read(table.columns.emplace_back(), type);
        table.types << (type == "TEXT"_L1              ? QMetaType::QString
                        : type == "BLOB"_L1            ? QMetaType::QByteArray
                        : isFlag(table.columns.last()) ? QMetaType::Bool
                                                       : QMetaType::LongLong);
    }
    table.key = model.query(u"SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"_s, table.name).all<QString>();
    if (table.sql.contains("INTEGER PRIMARY KEY"_L1))
        table.rowId = table.key.first();
    if (table.key.isEmpty())
        table.key = table.columns;
}

/// Of a database that has had the migrations and nothing else. The search index is left out, as each file builds its
/// own.
SchemaShape describeSchema(Database& model)
{
    SchemaShape schema;
    for (auto rows = model.query(u"SELECT type, name, tbl_name, sql FROM sqlite_schema WHERE sql IS NOT NULL "
                                 "AND tbl_name NOT GLOB 'search_*' AND tbl_name NOT GLOB 'sqlite_*' ORDER BY rowid"_s);
         rows.next();) {
        QString type;
        QString name;
        QString owner;
        QString sql;
        rows.read(type, name, owner, sql);
        if (type == "table"_L1)
            describeColumns(model, schema.tables.emplace_back(TableShape{name, sql}));
        else if (type == "index"_L1)
            std::ranges::find(schema.tables, owner, &TableShape::name)->indexes << sql;
        else
            schema.triggers.emplace_back(name, sql);
    }
    return schema;
}

/// The same, whichever database it was read from.
QVariant asType(const QVariant& value, QMetaType::Type type)
{
    if (value.isNull())
        return {};
    switch (type) {
    case QMetaType::QString:
        return toSql(storableText(value.toString()));
    case QMetaType::QByteArray:
        return toSql(value.toByteArray());
    case QMetaType::Bool:
        return value.toBool();
    default:
        return value.toLongLong();
    }
}

/// The values of the rows that follow those of `previous`, one after the other.
QVariantList pageAfter(Database& database, const TableShape& table, const QVariantList& previous)
{
    Conditions where;
    if (!previous.isEmpty()) {
        QVariantList last;
        for (const QString& column : table.key)
            last << previous.last(table.columns.size()).at(table.columns.indexOf(column));
        where.addWith(u"(%1) > (%2)"_s.arg(table.key.join(u", "), placeholders(last.size())), last);
    }
    QVariantList page;
    for (auto rows = database.queryWith(
             u"SELECT %1 FROM %2%3 ORDER BY %4 LIMIT %5"_s.arg(table.columns.join(u", "), table.name, where.sql(),
                                                               table.key.join(u", "), QString::number(rowsPerPage)),
             where.values());
         rows.next();) {
        for (const QMetaType::Type type : table.types) {
            QVariant value;
            rows.read(value);
            page << asType(value, type);
        }
    }
    return page;
}

void copyRows(Database& from, Database& to, const TableShape& table)
{
    const qsizetype width = table.columns.size();
    for (QVariantList page; !(page = pageAfter(from, table, page)).isEmpty();) {
        // Qt's time to bind values for SQLite grows with the square of their number.
        const qsizetype atOnce = to.team() ? page.size() : width;
        const QStringList rows(atOnce / width, u'(' + placeholders(width) + u')');
        const QString sql =
            u"INSERT INTO %1 (%2) VALUES %3"_s.arg(table.name, table.columns.join(u", "), rows.join(u", "));
        for (qsizetype first = 0; first < page.size(); first += atOnce)
            to.executeWith(sql, page.sliced(first, atOnce));
    }

    QVariantList original;
    do {
        const QVariantList copy = pageAfter(to, table, original);
        original = pageAfter(from, table, original);
        if (copy != original)
            throw StoreError(Tr::tr("The copy of the table \"%1\" differs from its original.").arg(table.name), false);
    } while (!original.isEmpty());
}

} // namespace

void copyToTeam(Database& file, Database& team)
{
    Database model(u":memory:"_s);
    migrate(model, migrations());
    const SchemaShape schema = describeSchema(model);
    for (const TableShape& table : schema.tables)
        team.execute(u"DROP TABLE IF EXISTS %1 CASCADE"_s.arg(table.name));
    for (const TableShape& table : schema.tables)
        team.execute(table.sql);

    for (const TableShape& table : schema.tables) {
        // A row may refer to a later one of its table.
        team.execute(u"SET CONSTRAINTS ALL DEFERRED"_s);
        copyRows(file, team, table);
        team.execute(u"SET CONSTRAINTS ALL IMMEDIATE"_s);
        for (const QString& index : table.indexes) {
            if (const QString sql = indexForPostgres(index, table.rowId); !sql.isEmpty())
                team.execute(sql);
        }
        if (table.rowId == "id"_L1) {
            const auto used =
                file.query(u"SELECT seq FROM sqlite_sequence WHERE name = ?"_s, table.name).first<qint64>();
            team.execute(u"SELECT setval('%1_id_seq', greatest(max(id), ?) + 1, FALSE) FROM %1"_s.arg(table.name),
                         used.value_or(0));
        }
        // Of a table that it knows nothing about, the planner expects some size, which suits one that is yet to fill.
        if (file.query("SELECT 1 FROM "_L1 + table.name + " LIMIT 1 OFFSET ?"_L1, rowsPerPage).next())
            team.execute("ANALYZE "_L1 + table.name);
    }
    for (const auto& [name, sql] : schema.triggers)
        team.execute(sql);
    SettingsStore settings(team);
    settings.replaceOwnRows({});
    // Through the team's backups, several data folders would come by one name.
    settings.setFlag(Memo::KeeperName, false);
}

void copyFromTeam(Database& team, const QString& path)
{
    Database file(path);
    file.setCache(Database::Cache::Large);
    const auto copyAll = [&](const SchemaShape& schema) {
        for (const TableShape& table : schema.tables) {
            file.execute("DELETE FROM "_L1 + table.name);
            copyRows(team, file, table);
            if (!table.neverReusesIds())
                continue;
            const auto used =
                team.query(u"SELECT last_value - iif(is_called, 0, 1) FROM %1_id_seq"_s.arg(table.name)).one<qint64>();
            file.execute(u"DELETE FROM sqlite_sequence WHERE name = ?"_s, table.name);
            file.execute(u"INSERT INTO sqlite_sequence (name, seq) VALUES (?, ?)"_s, table.name, used);
        }
    };
    file.transact([&] {
        migrate(file, migrations());
        const SchemaShape schema = describeSchema(file);
        file.execute(u"PRAGMA defer_foreign_keys = ON"_s);
        // What they would write is among the rows.
        for (const auto& [name, sql] : schema.triggers)
            file.execute("DROP TRIGGER "_L1 + name);
        team.transact([&] { copyAll(schema); }, Database::Commit::None);
        for (const auto& [name, sql] : schema.triggers)
            file.execute(sql);
        SettingsStore(file).replaceOwnRows(SettingsStore(team).own());
    });
}

} // namespace pulldesk
