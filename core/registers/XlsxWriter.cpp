#include "core/registers/XlsxWriter.h"

#include "core/domain/ControlCodes.h"
#include "core/domain/IssuerFacts.h"
#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/PageLayout.h"

#include <QDir>
#include <QRegularExpression>
#include <QTemporaryDir>
#include <QUrl>

#include <xlsxwriter.h>

namespace pulldesk {
namespace {

namespace excel {

constexpr qsizetype rowsBelowHeader = 1'048'575;
constexpr qsizetype columns = 16'384;
constexpr qsizetype linksPerSheet = 65'530;
constexpr qsizetype linkLength = 2'079;
constexpr qsizetype cellLength = 32'767;
constexpr qsizetype sheetNameLength = 31;
constexpr qsizetype pageHeaderLength = 255;
constexpr double tallestRow = 409;
constexpr qint64 largestExactNumber = 999'999'999'999'999;

} // namespace excel

/// Escaped here, since the library would take the # of "RFI #12.pdf" for the start of an anchor. Letters beyond ASCII
/// stay as they are, as Windows reads the escapes of a file's address in its own code page, and not as UTF-8.
QByteArray xlsxLinkTarget(const QString& path)
{
    static const QRegularExpression beyondAscii(u"(?:%[89A-F][0-9A-F])+"_s);
    const QByteArray escaped =
        QDir::isAbsolutePath(path) ? QUrl::fromLocalFile(path).toEncoded() : QUrl::toPercentEncoding(path, "/");
    QByteArray target;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& run : beyondAscii.globalMatch(QString::fromLatin1(escaped))) {
        const QByteArray letters = QByteArray::fromPercentEncoding(run.captured().toLatin1());
        // XML cannot hold every character.
        if (std::ranges::all_of(QString::fromUtf8(letters).toUcs4(),
                                [](char32_t code) { return QChar::isPrint(code); })) {
            target += escaped.sliced(copied, run.capturedStart() - copied) + letters;
            copied = run.capturedEnd();
        }
    }
    return target + escaped.sliced(copied);
}

/// Never cuts a surrogate pair in two.
QString firstCharacters(const QString& text, qsizetype count)
{
    return text.size() > count && text.at(count).isLowSurrogate() ? text.left(count - 1) : text.left(count);
}

QByteArray xlsxCellText(const QString& outside)
{
    const QString text = withoutControlCodes(outside);
    QString escaped = toXlsxText(text);
    // The library counts the escapes too, each of which is seven characters long.
    for (qsizetype kept = std::min(text.size(), excel::cellLength); escaped.size() > excel::cellLength;) {
        escaped = toXlsxText(firstCharacters(text, --kept)) + u'…';
        kept -= std::max<qsizetype>(escaped.size() - excel::cellLength, 0) / 7;
    }
    return escaped.toUtf8();
}

QString xlsxSheetName(const QString& tableName, qsizetype part)
{
    static const QRegularExpression forbidden(uR"([\[\]:*?/\\'])"_s);
    QString name = singleLine(QString(tableName).replace(forbidden, u" "_s));
    if (name.isEmpty())
        name = Tr::tr("Sheet");
    else if (name.compare("History"_L1, Qt::CaseInsensitive) == 0) // Excel keeps this name for itself.
        name += u'_';
    const QString suffix = part > 0 ? u" (%1)"_s.arg(part + 1) : QString();
    return firstCharacters(name, excel::sheetNameLength - suffix.size()) + suffix;
}

/// In a page's header, & begins a code.
QByteArray xlsxPageHeader(const QString& title)
{
    // The library takes even an escaped & before G or [Picture] for a picture. Bold, on and off again, parts them.
    static const QRegularExpression likeAPicture(uR"(&(?=[G\[]))"_s);
    QString shown = firstCharacters(singleLine(title), excel::pageHeaderLength);
    while (true) {
        const QString header = "&L&B"_L1 + QString(shown).replace(u'&', "&&"_L1).replace(likeAPicture, u"&&B&B"_s);
        if (header.size() <= excel::pageHeaderLength)
            return header.toUtf8();
        shown = firstCharacters(shown, shown.size() - 1);
    }
}

lxw_format* addCellFormat(lxw_workbook* workbook, const QString& numberFormat)
{
    lxw_format* format = workbook_add_format(workbook);
    format_set_num_format(format, numberFormat.toUtf8().constData());
    format_set_align(format, LXW_ALIGN_LEFT);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    return format;
}

/// Adds sheets to a workbook, row by row.
class SheetWriter
{
public:
    SheetWriter(lxw_workbook* workbook, const Table& table, const QTimeZone& zone)
        : m_workbook(workbook)
        , m_table(table)
        , m_zone(zone)
        , m_layout(layOutColumns(table))
        , m_header(addCellFormat(workbook, u"@"_s))
        , m_text(addCellFormat(workbook, u"@"_s)) // It stays text when someone edits the cell.
        , m_wrappedText(addCellFormat(workbook, u"@"_s))
        , m_number(addCellFormat(workbook, u"0"_s))
        , m_date(addCellFormat(workbook, u"yyyy-mm-dd"_s))
        , m_time(addCellFormat(workbook, u"yyyy-mm-dd hh:mm:ss"_s))
        , m_link(addCellFormat(workbook, u"@"_s))
        , m_wrappedLink(addCellFormat(workbook, u"@"_s))
    {
        format_set_bold(m_header);
        format_set_bg_color(m_header, 0xE7ECF2);
        format_set_bottom(m_header, LXW_BORDER_THIN);
        for (lxw_format* wrapped : {m_header, m_wrappedText, m_wrappedLink})
            format_set_text_wrap(wrapped);
        for (lxw_format* link : {m_link, m_wrappedLink}) {
            format_set_font_color(link, 0x0563C1);
            format_set_underline(link, LXW_UNDERLINE_SINGLE);
        }
    }

    lxw_error writeSheet(qsizetype part)
    {
        m_sheet = workbook_add_worksheet(m_workbook, xlsxSheetName(m_table.name, part).toUtf8().constData());
        if (m_sheet == nullptr)
            return LXW_ERROR_CREATING_TMPFILE;
        m_links = 0;
        const qsizetype first = part * excel::rowsBelowHeader;
        const auto rows = lxw_row_t(std::min(m_table.rows.size() - first, excel::rowsBelowHeader));
        const auto columns = lxw_col_t(m_table.columns.size());

        QList<Value> headings;
        for (lxw_col_t column = 0; column < columns; ++column) {
            setUpColumn(column);
            headings << m_table.columns.at(column).title;
        }
        setUpRow(0, headings);
        for (lxw_col_t column = 0; column < columns; ++column) {
            if (const lxw_error error = writeText(0, column, m_table.columns.at(column).title, m_header))
                return error;
        }
        for (lxw_row_t row = 0; row < rows; ++row) {
            const QList<Value>& cells = m_table.rows.at(first + row);
            setUpRow(row + 1, cells);
            for (lxw_col_t column = 0; column < columns; ++column) {
                if (const lxw_error error = writeValue(row + 1, column, cells.value(column)))
                    return error;
            }
        }
        worksheet_freeze_panes(m_sheet, 1, 0);
        if (const lxw_error error = setUpPages(rows))
            return error;
        return columns > 0 ? worksheet_autofilter(m_sheet, 0, 0, rows, lxw_col_t(columns - 1)) : LXW_NO_ERROR;
    }

private:
    bool isPrinted(lxw_col_t column) const { return m_layout.at(column).place == ColumnLayout::Place::OnPage; }

    void setUpColumn(lxw_col_t column)
    {
        const auto isFolded = [this](qsizetype at) { return m_layout.value(at).place == ColumnLayout::Place::Folded; };
        lxw_row_col_options options{};
        options.hidden = options.level = isFolded(column) ? 1 : 0;
        // The column after a group has the button that unfolds it.
        options.collapsed = !isFolded(column) && isFolded(column - 1) ? 1 : 0;
        worksheet_set_column_opt(m_sheet, column, column, double(m_layout.at(column).width), nullptr, &options);
    }

    void setUpRow(lxw_row_t row, const QList<Value>& cells)
    {
        if (const qsizetype lines = linesOfRow(cells, m_layout); lines > 1)
            worksheet_set_row(m_sheet, row, std::min(double(lines) * LXW_DEF_ROW_HEIGHT, excel::tallestRow), nullptr);
    }

    lxw_error setUpPages(lxw_row_t lastRow)
    {
        worksheet_set_landscape(m_sheet);
        worksheet_set_margins(m_sheet, 0.4, 0.4, 0.7, 0.6);
        worksheet_fit_to_pages(m_sheet, 1, 0);
        worksheet_gridlines(m_sheet, LXW_SHOW_ALL_GRIDLINES);
        worksheet_repeat_rows(m_sheet, 0, 0);
        const auto pageEnd = std::ranges::find(m_layout, ColumnLayout::Place::OffPage, &ColumnLayout::place);
        if (pageEnd != m_layout.begin() && pageEnd != m_layout.end())
            worksheet_print_area(m_sheet, 0, 0, lastRow, lxw_col_t(pageEnd - m_layout.begin() - 1));
        const QString footer = "&L&D&R"_L1 + Tr::tr("Page %1 of %2").arg(u"&P", u"&N");
        if (const lxw_error error = worksheet_set_footer(m_sheet, footer.toUtf8().constData()))
            return error;
        const QString& title = m_table.title.isEmpty() ? m_table.name : m_table.title;
        return worksheet_set_header(m_sheet, xlsxPageHeader(title).constData());
    }

    lxw_error writeValue(lxw_row_t row, lxw_col_t column, const Value& value)
    {
        const Overloaded write{
            [](std::monostate) { return LXW_NO_ERROR; },
            // Text that wraps off the page would make its row taller on it.
            [&](const QString& text) {
                return writeText(row, column, text, isPrinted(column) ? m_wrappedText : m_text);
            },
            [&](QDate date) { return writeDate(row, column, date); },
            [&](qint64 number) { return writeNumber(row, column, number); },
            [&](bool flag) { return worksheet_write_boolean(m_sheet, row, column, int(flag), nullptr); },
            [&](Instant time) { return writeTime(row, column, time); },
            [&](const FileLink& link) { return writeLink(row, column, link.path); },
        };
        return std::visit(write, value);
    }

    lxw_error writeText(lxw_row_t row, lxw_col_t column, const QString& text, lxw_format* format)
    {
        return worksheet_write_string(m_sheet, row, column, xlsxCellText(text).constData(), format);
    }

    lxw_error writeNumber(lxw_row_t row, lxw_col_t column, qint64 number)
    {
        if (number > excel::largestExactNumber || number < -excel::largestExactNumber)
            return writeText(row, column, QString::number(number), m_text);
        return worksheet_write_number(m_sheet, row, column, double(number), m_number);
    }

    lxw_error writeDate(lxw_row_t row, lxw_col_t column, QDate date)
    {
        if (!date.isValid())
            return LXW_NO_ERROR;
        // Spreadsheets disagree on the days of 1900, and have none before.
        if (date.year() <= 1900 || date.year() > 9999)
            return writeText(row, column, formatDate(date), m_text);
        lxw_datetime parts{date.year(), date.month(), date.day(), 0, 0, 0};
        return worksheet_write_datetime(m_sheet, row, column, &parts, m_date);
    }

    lxw_error writeTime(lxw_row_t row, lxw_col_t column, Instant instant)
    {
        const QDateTime local = toDateTime(instant).toTimeZone(m_zone);
        const QDate date = local.date();
        const QTime time = local.time();
        if (date.year() < 1900 || date.year() > 9999)
            return writeText(row, column, toIsoString(instant), m_text);
        lxw_datetime parts{date.year(), date.month(), date.day(), time.hour(), time.minute(), double(time.second())};
        return worksheet_write_datetime(m_sheet, row, column, &parts, m_time);
    }

    lxw_error writeLink(lxw_row_t row, lxw_col_t column, const QString& path)
    {
        const QByteArray target = xlsxLinkTarget(path);
        if (!path.isEmpty() && target.size() <= excel::linkLength && m_links < excel::linksPerSheet) {
            ++m_links;
            const QByteArray label = xlsxCellText(QDir::toNativeSeparators(path));
            return worksheet_write_url_opt(m_sheet, row, column, target.constData(),
                                           isPrinted(column) ? m_wrappedLink : m_link, label.constData(), nullptr);
        }
        return writeText(row, column, QDir::toNativeSeparators(path), m_text);
    }

    lxw_workbook* m_workbook;
    const Table& m_table;
    const QTimeZone& m_zone;
    const QList<ColumnLayout> m_layout;
    lxw_format* m_header;
    lxw_format* m_text;
    lxw_format* m_wrappedText;
    lxw_format* m_number;
    lxw_format* m_date;
    lxw_format* m_time;
    lxw_format* m_link;
    lxw_format* m_wrappedLink;
    lxw_worksheet* m_sheet = nullptr;
    qsizetype m_links = 0;
};

} // namespace

Result<QByteArray> toXlsx(const Table& table, const QTimeZone& zone)
{
    if (table.columns.size() > excel::columns)
        return Error{Tr::tr("Excel holds no more than %1 columns.").arg(excel::columns)};

    // The library can only write to a file that it opens itself.
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return Error{Tr::tr("There is no temporary folder: %1").arg(scratch.errorString())};
    QFile file(scratch.filePath(u"table.xlsx"_s));
    QByteArray scratchPath = QFile::encodeName(scratch.path());
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = scratchPath.data();
    lxw_workbook* workbook = workbook_new_opt(file.fileName().toUtf8().constData(), &options);
    if (workbook == nullptr)
        return Error{QString::fromUtf8(lxw_strerror(LXW_ERROR_MEMORY_MALLOC_FAILED))};

    SheetWriter writer(workbook, table, zone);
    lxw_error error = writer.writeSheet(0);
    for (qsizetype part = 1; error == LXW_NO_ERROR && part * excel::rowsBelowHeader < table.rows.size(); ++part)
        error = writer.writeSheet(part);
    const lxw_error closed = workbook_close(workbook);
    if (error != LXW_NO_ERROR || closed != LXW_NO_ERROR)
        return Error{QString::fromUtf8(lxw_strerror(error != LXW_NO_ERROR ? error : closed))};

    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    if (file.error() != QFileDevice::NoError)
        return Error{file.errorString()};
    return bytes;
}

} // namespace pulldesk
