#include "core/registers/Register.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/Limits.h"
#include "core/registers/SlipGuard.h"
#include "core/registers/UrlText.h"

#include <QHash>

#include <algorithm>

namespace pulldesk {
namespace {

constexpr qsizetype longestTypeCell = 100;

/// Whether more accents stand on one letter than Unicode's stream-safe form allows. Sorting them takes quadratic time.
bool hasPileOfMarks(QStringView text)
{
    constexpr int mostMarks = 30;
    int marks = 0;
    return std::ranges::any_of(text, [&marks](QChar c) {
        marks = c.isMark() || c.isSurrogate() ? marks + 1 : 0;
        return marks > mostMarks;
    });
}

QString tidyText(const Cell& cell)
{
    QString text = withoutPadding(cell.text).toString();
    text.replace("\r\n"_L1, "\n"_L1);
    return hasPileOfMarks(text) ? text : text.normalized(QString::NormalizationForm_C);
}

Result<RegisterRow> readRegisterRow(const Row& row, const SlipGuard& guard, const Layout& layout)
{
    if (guard.hasSlipped(row)) {
        return Error{Tr::tr("The row has more cells than the header, so they may have slipped. Put quotation marks "
                            "around text that holds the separator, or remove a spare separator.")};
    }
    for (const qsizetype column : layout.columns) {
        if (row.cell(column).isError) {
            return Error{Tr::tr("The cell in column %1 shows the error %2. Correct its formula, or empty it.")
                             .arg(columnLetters(column), row.cell(column).text.left(40))};
        }
        if (withoutPadding(row.cell(column).text).size() > limits::cellLength) {
            return Error{Tr::tr("The cell in column %1 is longer than %2 characters.")
                             .arg(columnLetters(column))
                             .arg(limits::cellLength)};
        }
    }
    const auto cell = [&](Field field) -> const Cell& { return row.cell(layout.columns.value(field, -1)); };
    const auto url = readUrl(row, layout.columns.value(Field::Url, -1));
    if (!url)
        return url.error();

    RegisterRow result{.row = row.number,
                       .url = *url,
                       .project = tidyText(cell(Field::Project)),
                       .number = tidyText(cell(Field::Number)),
                       .title = tidyText(cell(Field::Title)),
                       .account = tidyText(cell(Field::Account)),
                       .schedule = tidyText(cell(Field::Schedule))};
    if (const QString text = tidyText(cell(Field::Type)); !text.isEmpty()) {
        const auto type = parseDocumentType(QStringView(text).left(longestTypeCell));
        if (!type)
            return type.error();
        result.type = *type;
    }
    return result;
}

/// A server never sees what follows the # of a URL, so rows that differ only there would all get one file.
class FragmentGuard
{
public:
    Result<void> admit(const RegisterRow& row, QStringView fragment)
    {
        auto first = m_first.find(row.url);
        if (first == m_first.end())
            first = m_first.insert(row.url, {row.row, fragment.toString()});
        if (first->fragment == fragment)
            return {};
        return Error{Tr::tr("Row %1 has the same URL up to the #, and what follows that does not choose a file. Use "
                            "each document's own download link.")
                         .arg(first->row)};
    }

private:
    struct FirstRow
    {
        int row = 0;
        QString fragment;
    };

    QHash<QUrl, FirstRow> m_first;
};

/// The documents above the header, as against the links of a title block.
QList<SkippedRow> skippedAboveHeader(const Sheet& sheet, const Layout& layout)
{
    QList<SkippedRow> skipped;
    qsizetype entryCells = limits::columns; // Under an earlier header, the URLs may be in another column.
    for (qsizetype index = 0; index < std::min(layout.headerRow.value_or(0), sheet.rows.size()); ++index) {
        const Row& row = sheet.rows.at(index);
        if (!webAddressIn(row.cell(layout.columns.value(Field::Url, -1))).isEmpty()
            || (row.cells.size() >= entryCells && holdsAddress(row)))
            skipped.append({row.number, Tr::tr("The row is above the header. Move it below to import it.")});
        else if (scoreAsHeader(row) > 0)
            entryCells = std::min<qsizetype>(row.cells.size(), 3);
    }
    return skipped;
}

Error underOtherHeader(int headerRow)
{
    return {Tr::tr("Row %1 starts a table with other columns. Give it the columns of the first header, or save it as a "
                   "file of its own.")
                .arg(headerRow)};
}

} // namespace

Register readRegister(const QList<Sheet>& sheets, const Layout& layout)
{
    const Sheet sheet = sheets.value(layout.sheet);
    const Row header = sheet.rows.value(layout.headerRow.value_or(-1));
    const SlipGuard guard(sheet, layout);
    Register result{.skipped = skippedAboveHeader(sheet, layout)};
    std::optional<int> otherHeader;
    FragmentGuard fragments;
    const auto take = [&](const Row& row) -> Result<void> {
        if (otherHeader)
            return underOtherHeader(*otherHeader);
        auto read = readRegisterRow(row, guard, layout);
        if (!read)
            return read.error();
        auto admitted = fragments.admit(*read, fragmentIn(row.cell(layout.columns.value(Field::Url))));
        if (admitted)
            result.rows.append(std::move(*read));
        return admitted;
    };
    for (const Row& row : sheet.rows) {
        if (row.number <= header.number)
            continue;
        const LaterHeader later = asLaterHeader(row, header, layout);
        if (later == LaterHeader::SameColumns) {
            otherHeader.reset();
            continue;
        }
        if (later == LaterHeader::OtherColumns)
            otherHeader = row.number;
        if (const auto taken = take(row); !taken)
            result.skipped.append({row.number, singleLine(taken.error().message)});
    }
    return result;
}

} // namespace pulldesk
