#include "core/engine/evidence/RowsToCheck.h"

#include "core/engine/evidence/Exports.h"

namespace pulldesk {

QString RowToCheck::outcome() const
{
    return kind == Kind::Skipped ? Tr::tr("Skipped") : Tr::tr("Look at it");
}

QList<RowToCheck> rowsToCheck(const Register& source, const ImportReport& report)
{
    QList<RowToCheck> rows;
    for (const SkippedRow& row : report.skipped)
        rows << RowToCheck{RowToCheck::Kind::Skipped, row};
    for (const DoubtfulRow& doubt : report.doubts) {
        const RegisterRow& row = source.rows[doubt.row];
        rows << RowToCheck{RowToCheck::Kind::Doubtful, {row.row, doubt.reason(), row.number, row.title, row.sheet}};
    }
    return rows;
}

Result<void> exportRowsToCheck(const Desk& desk, const QList<RowToCheck>& rows, const QString& path)
{
    Table table{Tr::tr("Rows to check"),
                {{u"sheet"_s, Tr::tr("Sheet")},
                 {u"row"_s, Tr::tr("Row")},
                 {u"number"_s, Tr::tr("Number")},
                 {u"title"_s, Tr::tr("Title")},
                 {u"outcome"_s, Tr::tr("Outcome")},
                 {u"reason"_s, Tr::tr("Reason")}}};
    for (const RowToCheck& each : rows) {
        const SkippedRow& row = each.row;
        table.rows << QList<Value>{row.sheet, qint64(row.row), row.number, row.title, each.outcome(), row.reason};
    }
    if (const auto written = writeExport(desk, table, path); !written)
        return written.error();
    return {};
}

} // namespace pulldesk
