#include "core/registers/RowReader.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/DateText.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/Limits.h"
#include "core/registers/RowKinds.h"
#include "core/registers/SlipGuard.h"
#include "core/registers/UrlText.h"

#include <QHash>
#include <QRegularExpression>

namespace pulldesk {
namespace {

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

/// Shares the cell's memory where there is nothing to tidy.
QString tidyText(const Cell& cell)
{
    const QStringView content = withoutPadding(cell.text);
    QString text = content.size() == cell.text.size() ? cell.text : content.toString();
    if (text.contains(u'\r'))
        text.replace("\r\n"_L1, "\n"_L1);
    return hasPileOfMarks(text) ? text : text.normalized(QString::NormalizationForm_C);
}

bool isOverlong(const Cell& cell)
{
    return withoutPadding(cell.text).size() > limits::cellLength;
}

/// "03 30 00-1" for the first submittal of the section "03 30 00 - Concrete".
QString withSection(const QString& number, const Cell& section)
{
    static const QRegularExpression code(uR"(\A\d(?:[\d .]{0,20}\d)?)"_s);
    const QString prefix = code.match(tidyText(section)).captured();
    return prefix.isEmpty() || number.isEmpty() ? number : prefix + u'-' + number;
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

class RowReader
{
public:
    RowReader(const Sheet& sheet, const Layout& layout, QString sheetName, Register& result, RowRemarks& remarks)
        : m_sheet(sheet)
        , m_layout(layout)
        , m_sheetName(std::move(sheetName))
        , m_result(result)
        , m_remarks(remarks)
        , m_slips(sheet, layout)
        , m_unlinked(sheet, layout)
    {
    }

    void read()
    {
        const Row header = m_sheet.rows.value(m_layout.headerRow.value_or(-1));
        const auto firstRead = std::size_t(m_result.rows.size());
        skipAboveHeader();
        std::optional<int> otherHeader;
        bool hasOtherNumbers = false;
        int previous = header.number;
        for (const Row& row : bodyOf(m_sheet, m_layout.headerRow)) {
            m_isDetached = m_isDetached || (row.number > previous + 1 && previous != header.number);
            previous = row.number;
            const LaterHeader later = asLaterHeader(row, header, m_layout);
            if (later == LaterHeader::SameColumns) {
                otherHeader.reset();
                m_isDetached = false;
                continue;
            }
            if (later != LaterHeader::None) {
                otherHeader = row.number;
                hasOtherNumbers = later == LaterHeader::OtherColumns;
            }
            if (otherHeader && !hasOtherNumbers && !holdsAddress(row)) {
                note(RowRemark::PassedOver, row);
            } else if (otherHeader) {
                skip(row, Tr::tr("Row %1 starts a table with other columns. Give it the columns of the first header, "
                                 "or a sheet of its own.")
                              .arg(*otherHeader));
            } else if (const auto taken = take(row); !taken) {
                skip(row, taken.error().message);
            }
        }
        if (m_sheet.firstCutRow > 0)
            m_remarks.note(RowRemark::Cut, m_sheetName, m_sheet.firstCutRow);
        const std::span all(m_result.rows.constData(), std::size_t(m_result.rows.size()));
        m_result.remarks += remarksOnHiddenTwins(all.subspan(firstRead), m_hidden);
    }

private:
    const Cell& cell(const Row& row, Field field) const { return row.cell(m_layout.column(field)); }

    void note(RowRemark remark, const Row& row, QStringView example = {})
    {
        m_remarks.note(remark, m_sheetName, row.number, example);
    }

    /// Rows that are skipped for one reason share its text.
    void skip(const Row& row, const QString& reason)
    {
        constexpr qsizetype longestShown = 200;
        const auto shown = [&](Field field) { return tidyText(cell(row, field)).left(longestShown); };
        m_result.skipped.append({row.number, *m_reasons.insert(singleLine(reason)), shown(Field::Number),
                                 shown(Field::Title), m_sheetName});
    }

    /// The documents above the header, as against the links of a title block.
    void skipAboveHeader()
    {
        qsizetype entryCells = limits::columns; // Under an earlier header, the URLs may be in another column.
        for (qsizetype index = 0; index < m_layout.headerRow.value_or(0); ++index) {
            const Row& row = m_sheet.rows.at(index);
            if (!webAddressIn(cell(row, Field::Url)).isEmpty() || (row.cells.size() >= entryCells && holdsAddress(row)))
                skip(row, Tr::tr("The row is above the header. Move it below to import it."));
            else if (scoreAsHeader(row) > 0)
                entryCells = std::min<qsizetype>(row.cells.size(), 3);
        }
    }

    qsizetype linkColumnOf(const Row& row) const
    {
        const auto last = std::find_if(m_layout.issueColumns.rbegin(), m_layout.issueColumns.rend(),
                                       [&row](qsizetype column) { return holdsLink(row.cell(column)); });
        return last == m_layout.issueColumns.rend() ? m_layout.column(Field::Url) : *last;
    }

    /// Whether a cell is meant as a web address, though it may be a faulty one.
    bool meansAddress(const Cell& link) const
    {
        if (!webAddressIn(link).isEmpty())
            return true;
        if (holdsLink(link))
            return false;
        if (m_layout.hasLinkHeading)
            return !link.link.isEmpty() || !isPlaceholder(withoutPadding(link.text));
        return link.text.contains(u"://") || link.text.contains(u"www.");
    }

    bool isFolder(const Row& row) const
    {
        return std::ranges::any_of(m_layout.folderColumns, [&row](qsizetype column) {
            return isFolderWord(withoutPadding(row.cell(column).text));
        });
    }

    Result<void> take(const Row& row)
    {
        const qsizetype linkColumn = linkColumnOf(row);
        const Cell& link = row.cell(linkColumn);
        const std::optional<DocumentType> type = typeNamedBy(withoutPadding(cell(row, Field::Type).text));
        const qsizetype usual = m_layout.column(Field::Number);
        const Cell& number = row.cell(type ? m_layout.numberColumns.value(*type, usual) : usual);
        const bool hasAddress = meansAddress(link);

        UnlinkedRow kind = UnlinkedRow::Expected;
        if (!hasAddress && !holdsLink(link))
            kind = m_unlinked.classify(row, withoutPadding(number.text), m_isDetached);
        else if ((m_isDetached || !holdsLink(link)) && m_layout.columns.size() > 1 && isFooter(row)
                 && !looksLikeNumber(number.text))
            kind = UnlinkedRow::NoDocument;
        if (kind == UnlinkedRow::NoDocument || isFolder(row)) {
            note(RowRemark::PassedOver, row);
            return {};
        }
        if (auto sound = checkCells(row); !sound)
            return sound;

        RegisterRow read = detailsOf(row, type, number);
        if (hasAddress) {
            const auto url = readUrl(row, linkColumn);
            if (!url)
                return url.error();
            read.url = *url;
            if (auto admitted = m_fragments.admit(read, fragmentIn(link)); !admitted)
                return admitted;
        } else if (auto expected = checkExpected(row, link, read, kind); !expected) {
            return expected;
        }
        read.facts = factsOf(row, type);
        if (!m_layout.issueColumns.isEmpty() && hasAddress)
            read.facts.edition.label = tidyText(link);

        if (row.hidden) {
            note(RowRemark::Hidden, row);
            m_hidden.append(row.number);
        }
        if (row.struck)
            note(RowRemark::Struck, row);
        m_isDetached = false;
        m_result.rows.append(std::move(read));
        return {};
    }

    /// A faulty fact of the issuer is no reason to lose the document.
    Result<void> checkCells(const Row& row) const
    {
        if (m_slips.hasSlipped(row)) {
            return Error{Tr::tr("The row has more cells than the header, so they may have slipped. Put quotation marks "
                                "around text that holds the separator, or remove a spare separator.")};
        }
        for (const auto& [field, column] : m_layout.columns.asKeyValueRange()) {
            if (isIssuerFact(field))
                continue;
            if (row.cell(column).isError) {
                return Error{Tr::tr("The cell in column %1 shows the error %2. Correct its formula, or empty it.")
                                 .arg(columnLetters(column), row.cell(column).text.left(40))};
            }
            if (isOverlong(row.cell(column))) {
                return Error{Tr::tr("The cell in column %1 is longer than %2 characters.")
                                 .arg(columnLetters(column))
                                 .arg(limits::cellLength)};
            }
        }
        return {};
    }

    Result<void> checkExpected(const Row& row, const Cell& link, const RegisterRow& read, UnlinkedRow kind)
    {
        if (link.isComputedLink) {
            note(RowRemark::Computed, row, link.link);
            return Error{Tr::tr("Its link is made from other cells.")};
        }
        const QStringView path = drivePathIn(link);
        if (!path.isEmpty())
            note(RowRemark::OnDrive, row, path);
        if (!path.isEmpty() && read.number.isEmpty())
            return Error{Tr::tr("The row links to a drive, and has no number.")};
        if (kind == UnlinkedRow::Unnumbered) {
            return Error{isPlaceholder(read.number)
                             ? Tr::tr("The row has neither a link nor a number.")
                             : Tr::tr("The row has no link, and its number is unlike the others.")};
        }
        return {};
    }

    RegisterRow detailsOf(const Row& row, std::optional<DocumentType> type, const Cell& number) const
    {
        return {.row = row.number,
                .type = type,
                .project = tidyText(cell(row, Field::Project)),
                .number = m_layout.sectionColumn < 0 ? tidyText(number)
                                                     : withSection(tidyText(number), row.cell(m_layout.sectionColumn)),
                .title = tidyText(cell(row, Field::Title)),
                .account = tidyText(cell(row, Field::Account)),
                .schedule = tidyText(cell(row, Field::Schedule)),
                .sheet = m_sheetName};
    }

    IssuerFacts factsOf(const Row& row, std::optional<DocumentType> type)
    {
        IssuerFacts facts{.edition = {factIn(row, Field::RevisionLabel), dateIn(row, Field::IssuedOn)},
                          .status = factIn(row, Field::IssuerStatus),
                          .dueOn = dateIn(row, Field::DueOn),
                          .ballInCourt = factIn(row, Field::BallInCourt),
                          .discipline = factIn(row, Field::Discipline),
                          .category = factIn(row, Field::Category)};
        if (const QString word = tidyText(cell(row, Field::Type)); !type && !word.isEmpty()) {
            note(RowRemark::UnknownType, row, word);
            if (facts.category.isEmpty())
                facts.category = word;
        }
        return facts;
    }

    QString example(const Row& row, Field field) const
    {
        return Tr::tr("\"%1\" under \"%2\"")
            .arg(withoutPadding(cell(row, field).text).left(40), m_layout.names.value(m_layout.column(field)));
    }

    QString factIn(const Row& row, Field field)
    {
        const Cell& fact = cell(row, field);
        if (!fact.isError && !isOverlong(fact))
            return tidyText(fact);
        note(RowRemark::BadFact, row, example(row, field));
        return {};
    }

    QDate dateIn(const Row& row, Field field)
    {
        const DateReading date = readDate(cell(row, field));
        const bool isUnsettled = date.isAmbiguous() && !m_layout.dateOrders.contains(field);
        if (date.isDate() && !isUnsettled)
            return date.in(m_layout.dateOrders.value(field));
        if (!cell(row, field).isBlank())
            note(RowRemark::NoDate, row, example(row, field));
        return {};
    }

    const Sheet& m_sheet;
    const Layout& m_layout;
    QString m_sheetName;
    Register& m_result;
    RowRemarks& m_remarks;
    SlipGuard m_slips;
    UnlinkedRows m_unlinked;
    FragmentGuard m_fragments;
    QSet<QString> m_reasons;
    QList<int> m_hidden;
    bool m_isDetached = false; ///< A blank row has come since the last document.
};

} // namespace

void readRows(const Sheet& sheet, const Layout& layout, const QString& sheetName, Register& result, RowRemarks& remarks)
{
    RowReader(sheet, layout, sheetName, result, remarks).read();
}

} // namespace pulldesk
