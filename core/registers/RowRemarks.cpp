#include "core/registers/RowRemarks.h"

#include "core/domain/Text.h"

#include <QHash>

#include <algorithm>

namespace pulldesk {
namespace {

constexpr qsizetype mostNamedRows = 5;

QString rowPlace(const QString& sheet, int row)
{
    return sheet.isEmpty() ? QString::number(row) : Tr::tr("%1 of \"%2\"").arg(QString::number(row), singleLine(sheet));
}

QString wording(RowRemark remark, const QString& rows, const QString& example)
{
    switch (remark) {
    case RowRemark::PassedOver:
        return Tr::tr("Passed over as headings, totals, notes or folders: %1.").arg(rows);
    case RowRemark::Hidden:
        return Tr::tr("Hidden or filtered out, and read all the same: %1.").arg(rows);
    case RowRemark::Struck:
        return Tr::tr("Struck through, and read all the same: %1.").arg(rows);
    case RowRemark::OnDrive:
        return Tr::tr("Links to a drive or network folder, such as %2, are not pulled. A document with one is expected "
                      "until its file is added: %1.")
            .arg(rows, example);
    case RowRemark::Computed:
        return Tr::tr(
                   "A formula makes the links from other cells, and Pulldesk runs no formulas: =%2 (%1). Add a column "
                   "that shows each address as text.")
            .arg(rows, example);
    case RowRemark::NoDate:
        return Tr::tr("Text that is no date, such as %2, was left out of the dates: %1.").arg(rows, example);
    case RowRemark::BadFact:
        return Tr::tr("Cells that show an error or are too long, such as %2, were left out: %1.").arg(rows, example);
    case RowRemark::UnknownType:
        return Tr::tr("A type that Pulldesk does not know, such as \"%2\", gives way to the default type, and is the "
                      "category unless the row has one: %1.")
            .arg(rows, example);
    case RowRemark::Cut:
        return Tr::tr("Cells far to the right of the table were not read, the first in %1.").arg(rows);
    }
    return {};
}

} // namespace

void RowRemarks::note(RowRemark remark, const QString& sheet, int row, QStringView example)
{
    constexpr qsizetype longestExample = 200;
    Tally& tally = m_tallies[remark];
    const std::pair place(sheet, row);
    if (std::exchange(tally.last, place) == place)
        return;
    if (tally.count == 0)
        tally.example = singleLine(example.left(longestExample).toString());
    if (tally.count < mostNamedRows)
        tally.places.append(rowPlace(sheet, row));
    ++tally.count;
}

QString RowRemarks::text(RowRemark remark) const
{
    const Tally tally = m_tallies.value(remark);
    if (tally.count == 0)
        return {};
    QString rows = (tally.count == 1 ? Tr::tr("row %1") : Tr::tr("rows %1")).arg(tally.places.join(", "_L1));
    if (tally.count > mostNamedRows)
        rows = Tr::tr("%1 and %2 more").arg(rows, QString::number(tally.count - mostNamedRows));
    return wording(remark, rows, tally.example);
}

QStringList RowRemarks::texts() const
{
    QStringList all;
    for (const RowRemark remark : m_tallies.keys())
        all.append(text(remark));
    return all;
}

QStringList remarksOnHiddenTwins(std::span<const RegisterRow> rows, const QList<int>& hidden)
{
    if (hidden.isEmpty())
        return {};
    const auto isHidden = [&hidden](const RegisterRow& row) { return std::ranges::binary_search(hidden, row.row); };
    QHash<std::pair<QString, QString>, int> visible;
    for (const RegisterRow& row : rows) {
        if (!row.number.isEmpty() && !isHidden(row))
            visible.insert({row.project, row.number}, row.row);
    }
    QStringList remarks;
    qint64 twins = 0;
    for (const RegisterRow& row : rows) {
        const int twin = isHidden(row) ? visible.value({row.project, row.number}) : 0;
        twins += int(twin != 0);
        if (twin != 0 && twins <= mostNamedRows) {
            remarks.append(
                Tr::tr("%1 is there twice: in row %2, and in the hidden row %3.")
                    .arg(singleLine(row.number.left(100)), QString::number(twin), rowPlace(row.sheet, row.row)));
        }
    }
    if (twins > mostNamedRows) {
        remarks.append(counted(twins - mostNamedRows, Tr::tr("%1 more hidden row has the number of a visible one."),
                               Tr::tr("%1 more hidden rows have the number of a visible one.")));
    }
    return remarks;
}

} // namespace pulldesk
