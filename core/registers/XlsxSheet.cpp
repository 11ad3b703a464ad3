#include "core/registers/XlsxSheet.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/XmlReader.h"
#include "core/registers/ZipArchive.h"

#include <span>

namespace pulldesk {
namespace {

constexpr int lastExcelRow = 1'048'576;
constexpr qsizetype usualFormatLength = 24;

struct CellAddress
{
    int row = 0;
    qsizetype column = 0;
};

std::optional<CellAddress> parseCellAddress(QStringView text)
{
    qsizetype column = 0;
    qsizetype letters = 0;
    for (; letters < std::min<qsizetype>(text.size(), 3); ++letters) {
        const char16_t letter = text.at(letters).toUpper().unicode();
        if (letter < u'A' || letter > u'Z')
            break;
        column = column * 26 + (letter - u'A' + 1);
    }
    const int row = text.sliced(letters).toInt();
    if (letters == 0 || row < 1)
        return std::nullopt;
    return CellAddress{row, column - 1};
}

struct CellRange
{
    CellAddress first;
    CellAddress last;
};

/// "A4" or "A4:C9".
std::optional<CellRange> parseCellRange(const QString& text)
{
    const auto first = parseCellAddress(text.section(u':', 0, 0));
    const auto last = parseCellAddress(text.section(u':', -1));
    if (!first || !last || last->row < first->row || last->column < first->column)
        return std::nullopt;
    return CellRange{*first, *last};
}

/// Counts the rows that hold a value by their closing tags alone, so that a sheet far too long is refused at once. The
/// count may be too low, in XML that is written in an unusual way; parsing then finds out.
bool plainlyHasTooManyRows(const ZipArchive& archive, const QString& part)
{
    constexpr qsizetype mostRows = limits::rows + limits::leadingRows;
    constexpr QByteArrayView endOfRow = "</row>";
    qsizetype rows = 0;
    bool hasValue = false;
    QByteArray xml;
    archive.skim(part, [&](const QByteArray& piece) {
        xml = xml.right(endOfRow.size()) + piece; // A tag may lie across two pieces.
        for (qsizetype at = 1; at + endOfRow.size() <= xml.size(); ++at) {
            if (xml.at(at) != '<')
                continue;
            const QByteArrayView tag = QByteArrayView(xml).sliced(at);
            if (tag.startsWith(endOfRow))
                rows += int(std::exchange(hasValue, false));
            else if (xml.at(at - 1) != '>' && (tag.startsWith("</v>") || tag.startsWith("</t>")))
                hasValue = true;
        }
        return rows <= mostRows;
    });
    return rows > mostRows;
}

class SheetParser
{
public:
    SheetParser(const QHash<QString, QString>& links, XlsxContext& context)
        : m_links(links)
        , m_context(context)
    {
    }

    Result<void> handle(XmlReader& xml)
    {
        if (xml.name() == u"sheetData")
            return readRows(xml);
        if (xml.name() == u"mergeCell")
            return fillMerged(xml);
        if (xml.name() == u"hyperlink")
            return attachLink(xml);
        return {};
    }

    Sheet takeSheet() { return std::move(m_sheet); }

private:
    Result<void> readRows(XmlReader& xml)
    {
        while (xml.readNextChild()) {
            if (xml.name() != u"row")
                xml.skipElement();
            else if (auto read = readRow(xml); !read)
                return read;
        }
        return {};
    }

    Result<void> readRow(XmlReader& xml)
    {
        const QString stated = xml.attribute(u"r");
        Row row{.number = stated.isEmpty() ? m_lastRow + 1 : stated.toInt()};
        if (row.number <= m_lastRow || row.number > lastExcelRow)
            return damagedWorkbook(Tr::tr("the row after row %1 has an impossible number").arg(m_lastRow));
        m_lastRow = row.number;
        row.hidden = isXmlTrue(xml.attribute(u"hidden"));

        for (qsizetype column = -1; xml.readNextChild();) {
            if (xml.name() != u"c") {
                xml.skipElement();
                continue;
            }
            const auto address = parseCellAddress(xml.attributes().value("r"_L1));
            column = address ? address->column : column + 1;
            const CellStyle style = m_context.styles.value(xml.attributes().value("s"_L1).toInt());
            if (row.cells.isEmpty())
                row.struck = style.struck;
            auto cell = readCell(xml, style.format);
            if (!cell)
                return cell.error();
            if (auto placed = m_context.budget.place(row, column, std::move(*cell)); !placed)
                return placed;
        }
        return appendRow(m_sheet, std::move(row));
    }

    Result<Cell> readCell(XmlReader& xml, const NumberFormat& format)
    {
        const QXmlStreamAttributes attributes = xml.attributes();
        Cell cell;
        QString value;
        while (xml.readNextChild()) {
            if (xml.name() == u"v")
                value = xml.readText();
            else if (xml.name() == u"is")
                cell.text = readRichText(xml);
            else if (xml.name() == u"f")
                cell = readFormula(xml);
            else
                xml.skipElement();
        }
        if (value.isEmpty()) // As IF(A2="","",HYPERLINK(…)) gives in a spare row.
            return cell.isComputedLink && !cell.link.startsWith(u"HYPERLINK", Qt::CaseInsensitive) ? Cell() : cell;

        const QStringView type = attributes.value("t"_L1);
        bool isNumber = false;
        if (type == u"s") {
            const int index = value.toInt(&isNumber);
            if (!isNumber || index < 0 || index >= m_context.strings.size())
                return damagedWorkbook(Tr::tr("a text in row %1 is missing").arg(m_lastRow));
            cell.text = m_context.strings.at(index);
        } else if (type == u"b") {
            cell.text = value == u'0' ? u"FALSE"_s : u"TRUE"_s;
        } else if (const double number = value.toDouble(&isNumber); isNumber && (type.isEmpty() || type == u"n")) {
            // Each token beyond those of a usual format costs about as much time as a cell.
            const qsizetype surplus = std::max<qsizetype>(format.length() - usualFormatLength, 0);
            if (const auto spent = m_context.budget.spend(surplus); !spent)
                return spent.error();
            cell.text = format.show(number, m_context.dates);
            if (const QDate date = format.dateOf(number, m_context.dates); date.isValid())
                cell.date = std::chrono::year(date.year()) / date.month() / date.day();
        } else {
            cell.text = fromXlsxText(value);
            cell.isError = type == u"e";
        }
        return cell;
    }

    /// A formula that was filled down is written in its first cell only, and the others give its index.
    Cell readFormula(XmlReader& xml)
    {
        const QString shared = xml.attribute(u"si");
        const QString formula = xml.readText();
        if (formula.isEmpty())
            return m_sharedLinks.value(shared);
        Cell cell = parseHyperlinkFormula(formula).value_or(Cell());
        if (!shared.isEmpty() && !cell.link.isEmpty())
            m_sharedLinks.insert(shared, cell);
        return cell;
    }

    /// A cell that is merged down a column, such as the project of a group of rows, holds for each of them.
    Result<void> fillMerged(const XmlReader& xml)
    {
        const auto range = parseCellRange(xml.attribute(u"ref"));
        const std::span<Row> rows = range ? rowsIn(*range) : std::span<Row>();
        if (rows.empty() || rows.front().number != range->first.row)
            return {};
        const Cell merged = rows.front().cell(range->first.column);
        for (Row& row : rows.subspan(1)) {
            if (auto placed = m_context.budget.place(row, range->first.column, merged); !placed)
                return placed;
        }
        return m_context.budget.spend(qint64(rows.size()));
    }

    Result<void> attachLink(const XmlReader& xml)
    {
        const auto range = parseCellRange(xml.attribute(u"ref"));
        const QString target = m_links.value(xml.attribute(u"id"));
        if (!range || target.isEmpty())
            return {};
        for (Row& row : rowsIn(*range)) {
            qint64 visited = 1;
            for (qsizetype i = range->first.column; i <= range->last.column && i < row.cells.size(); ++i, ++visited) {
                if (row.cells.at(i).isBlank())
                    continue;
                row.cells[i].link = target;
                row.cells[i].isComputedLink = false;
            }
            if (auto spent = m_context.budget.spend(visited, (visited - 1) * target.size()); !spent)
                return spent;
        }
        return {};
    }

    std::span<Row> rowsIn(const CellRange& range)
    {
        const std::span<Row> rows(m_sheet.rows.data(), std::size_t(m_sheet.rows.size()));
        return {std::ranges::lower_bound(rows, range.first.row, {}, &Row::number),
                std::ranges::upper_bound(rows, range.last.row, {}, &Row::number)};
    }

    const QHash<QString, QString>& m_links;
    XlsxContext& m_context;
    Sheet m_sheet;
    QHash<QString, Cell> m_sharedLinks;
    int m_lastRow = 0;
};

} // namespace

Result<Sheet> readXlsxSheet(ZipArchive& archive, const QString& part, const QHash<QString, QString>& links,
                            XlsxContext& context)
{
    if (plainlyHasTooManyRows(archive, part))
        return tooManyRows();
    SheetParser parser(links, context);
    if (const auto read = archive.readElements(part, [&](XmlReader& xml) { return parser.handle(xml); }); !read)
        return read.error();
    return parser.takeSheet();
}

bool isXmlTrue(const QString& flag)
{
    return flag == u'1' || flag == "true"_L1;
}

QString readRichText(XmlReader& xml)
{
    QString text;
    for (qsizetype depth = 1; depth > 0;) {
        if (!xml.readNextChild())
            --depth;
        else if (xml.name() == u"r")
            ++depth;
        else if (xml.name() == u"t")
            xml.appendText(text);
        else
            xml.skipElement();
    }
    return fromXlsxText(text);
}

} // namespace pulldesk
