#include "core/registers/Register.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/CoverSheet.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/Headings.h"
#include "core/registers/Limits.h"

#include <span>

namespace pulldesk {
namespace {

struct ColumnProfile
{
    qsizetype index = 0;
    std::optional<Heading> heading;
    QList<const Row*> filled; ///< Walking all rows for each column would be slow in a wide, sparse sheet.
    qsizetype addresses = 0;

    bool isHeaded(Field field) const { return heading && heading->field == field; }
};

/// What speaks for a sheet being the register, the strongest first. A cover sheet may well hold a link.
struct SheetLikelihood
{
    bool listsDocuments = false;
    bool hasUrlColumn = false;
    bool isVisible = false;
    bool hasHeader = false;

    /// Whether taking this sheet and leaving the other would be a guess.
    bool isRivalledBy(const SheetLikelihood& other) const
    {
        return other == *this || (other.listsDocuments && other.isVisible == isVisible);
    }

    friend auto operator<=>(const SheetLikelihood&, const SheetLikelihood&) = default;
};

/// The likeliest layout of one sheet, and what stands against trusting it.
class SheetSurvey
{
public:
    SheetSurvey(const QList<Sheet>& sheets, qsizetype index)
        : m_sheet(&sheets.at(index))
        , m_layout{.sheet = index, .headerRow = findHeaderRow(*m_sheet)}
        , m_body(std::span(m_sheet->rows.constData(), std::size_t(m_sheet->rows.size()))
                     .subspan(std::size_t(m_layout.headerRow.value_or(-1) + 1)))
    {
        profileColumns();
        chooseUrlColumn();
        if (m_layout.headerRow) {
            for (const Field field :
                 {Field::Type, Field::Project, Field::Number, Field::Title, Field::Account, Field::Schedule})
                chooseHeadedColumn(field);
        }
        if (!m_layout.headerRow || hasLoneUrlHeading())
            chooseUnheadedColumns();
        if (std::ssize(m_body) > limits::rows)
            m_doubt = tooManyRows();
        m_likelihood = weigh();
    }

    const Layout& layout() const { return m_layout; }
    const std::optional<Error>& doubt() const { return m_doubt; }
    const QString& name() const { return m_sheet->name; }
    SheetLikelihood likelihood() const { return m_likelihood; }

private:
    SheetLikelihood weigh() const
    {
        if (!m_layout.columns.contains(Field::Url))
            return {};
        return {.listsDocuments = listsDocuments(*m_sheet, m_layout),
                .hasUrlColumn = true,
                .isVisible = !m_sheet->hidden,
                .hasHeader = m_layout.headerRow && scoreAsHeader(m_sheet->rows.at(*m_layout.headerRow)) > 0};
    }

    const Cell& headerCell(qsizetype column) const { return m_sheet->rows.at(m_layout.headerRow.value()).cell(column); }

    bool hasLoneUrlHeading() const
    {
        return m_sheet->rows.at(m_layout.headerRow.value()).cells.size() == 1
               && m_layout.columns.value(Field::Url, -1) == 0;
    }

    void profileColumns()
    {
        const auto widenTo = [this](const Row& row) {
            while (m_columns.size() < row.cells.size())
                m_columns.append(ColumnProfile{.index = m_columns.size()});
        };
        if (m_layout.headerRow) {
            widenTo(m_sheet->rows.at(*m_layout.headerRow));
            for (ColumnProfile& column : m_columns)
                column.heading = recognizeHeading(headerCell(column.index).text);
        }
        for (const Row& row : m_body) {
            widenTo(row);
            for (qsizetype index = 0; index < row.cells.size(); ++index) {
                if (!row.cells.at(index).isBlank())
                    m_columns[index].filled.append(&row);
                m_columns[index].addresses += int(!webAddressIn(row.cells.at(index)).isEmpty());
            }
        }
    }

    template<typename Predicate>
    QList<ColumnProfile> columnsWhere(Predicate predicate) const
    {
        QList<ColumnProfile> columns;
        std::ranges::copy_if(m_columns, std::back_inserter(columns), predicate);
        return columns;
    }

    void chooseUrlColumn()
    {
        const auto headed = columnsWhere([](const auto& c) { return c.isHeaded(Field::Url); });
        auto rivals = columnsWhere([](const auto& c) { return c.isHeaded(Field::Url) && c.addresses > 0; });
        // A loose heading may stand over other links than those of the documents.
        if (std::ranges::all_of(rivals, [](const auto& c) { return c.heading->isLoose; })) {
            // A stray address among the notes does not stand in for links that were lost.
            const qsizetype labels = (rivals.isEmpty() ? headed : rivals).value(0).filled.size();
            rivals += columnsWhere([labels](const auto& c) {
                return !c.isHeaded(Field::Url) && 2 * c.addresses > std::max(c.filled.size(), labels);
            });
        }
        if (rivals.isEmpty())
            rivals = headed;
        if (rivals.isEmpty())
            rivals = columnsWhere([](const auto& c) { return c.addresses > 0; });
        std::ranges::stable_sort(rivals, std::greater(), &ColumnProfile::addresses);
        choose(Field::Url, rivals);
    }

    void chooseHeadedColumn(Field field)
    {
        auto rivals = columnsWhere([field](const auto& c) { return c.isHeaded(field); });
        if (rivals.isEmpty())
            return;
        const auto order = [](const ColumnProfile& c) { return std::pair(c.filled.isEmpty(), c.heading->rank); };
        const auto best = order(std::ranges::min(rivals, {}, order));
        rivals.removeIf([&](const ColumnProfile& c) { return order(c) != best; });
        choose(field, rivals);
    }

    /// Without headings, only addresses and types can be told by their content.
    void chooseUnheadedColumns()
    {
        const qsizetype url = m_layout.columns.value(Field::Url, -1);
        for (const ColumnProfile& column : std::as_const(m_columns)) {
            if (url < 0 || column.index == url)
                continue;
            qsizetype values = 0;
            qsizetype types = 0;
            for (const Row* row : column.filled) {
                if (webAddressIn(row->cell(url)).isEmpty())
                    continue;
                ++values;
                types += int(namesDocumentType(row->cell(column.index).text));
            }
            if (2 * types > values && !m_layout.columns.contains(Field::Type)) {
                m_layout.columns.insert(Field::Type, column.index);
            } else if (values > 0 && !m_layout.headerRow && !m_doubt) {
                m_doubt = Error{Tr::tr("No header row says what column %1 holds. Add a first row with names such as "
                                       "URL, Type, Project, Number and Title.")
                                    .arg(columnLetters(column.index))};
            }
        }
    }

    /// Takes the first of the rivals. Another that says something else leaves a doubt.
    void choose(Field field, const QList<ColumnProfile>& rivals)
    {
        if (rivals.isEmpty())
            return;
        const qsizetype chosen = rivals.first().index;
        m_layout.columns.insert(field, chosen);

        const auto value = [field](const Cell& cell) {
            return field == Field::Url ? webAddressIn(cell) : withoutPadding(cell.text);
        };
        for (const ColumnProfile& rival : rivals.sliced(1)) {
            const auto differs = std::ranges::find_if(rival.filled, [&](const Row* row) {
                const QStringView other = value(row->cell(rival.index));
                return !other.isEmpty() && other != value(row->cell(chosen));
            });
            if (differs == rival.filled.end() || m_doubt)
                continue;
            const QString message =
                field == Field::Url
                    ? Tr::tr("Columns %1 and %2 both hold URLs, and they differ in row %3. Remove one, or name only "
                             "the right one \"URL\" and the other \"Notes\".")
                    : Tr::tr(
                        "Columns %1 and %2 have the same heading, and they differ in row %3. Remove or rename one.");
            m_doubt = Error{message.arg(describe(std::min(chosen, rival.index)),
                                        describe(std::max(chosen, rival.index)), QString::number((*differs)->number))};
        }
    }

    QString describe(qsizetype column) const
    {
        const QString heading = m_layout.headerRow ? singleLine(headerCell(column).text.left(80)) : QString();
        return heading.isEmpty() ? columnLetters(column) : u"%1 (\"%2\")"_s.arg(columnLetters(column), heading);
    }

    const Sheet* m_sheet;
    Layout m_layout;
    std::span<const Row> m_body;
    QList<ColumnProfile> m_columns;
    std::optional<Error> m_doubt;
    SheetLikelihood m_likelihood;
};

/// The likeliest first.
std::vector<SheetSurvey> surveySheets(const QList<Sheet>& sheets)
{
    std::vector<SheetSurvey> surveys;
    surveys.reserve(std::size_t(sheets.size()));
    for (qsizetype index = 0; index < sheets.size(); ++index)
        surveys.emplace_back(sheets, index);
    std::ranges::stable_sort(surveys, std::greater(), &SheetSurvey::likelihood);
    return surveys;
}

} // namespace

Result<Layout> detectLayout(const QList<Sheet>& sheets)
{
    if (std::ranges::all_of(sheets, [](const Sheet& sheet) { return sheet.rows.isEmpty(); }))
        return Error{Tr::tr("The register is empty.")};

    const std::vector<SheetSurvey> surveys = surveySheets(sheets);
    const SheetSurvey& best = surveys.front();
    if (!best.layout().columns.contains(Field::Url)) {
        return Error{Tr::tr("No column holds URLs. Add a column named URL, with addresses that start with http:// or "
                            "https://. Links behind a label are lost in .csv: save such a register as .xlsx.")};
    }
    if (surveys.size() > 1 && best.likelihood().isRivalledBy(surveys.at(1).likelihood())) {
        return Error{Tr::tr("The sheets \"%1\" and \"%2\" both hold a register. Hide all but one, or save each as a "
                            "file of its own.")
                         .arg(singleLine(best.name()), singleLine(surveys.at(1).name()))};
    }
    if (const auto& doubt = best.doubt())
        return *doubt;
    return best.layout();
}

Layout guessLayout(const QList<Sheet>& sheets)
{
    return sheets.isEmpty() ? Layout() : surveySheets(sheets).front().layout();
}

Layout guessLayout(const QList<Sheet>& sheets, qsizetype sheet)
{
    return sheet >= 0 && sheet < sheets.size() ? SheetSurvey(sheets, sheet).layout() : Layout();
}

QStringList columnNames(const QList<Sheet>& sheets, const Layout& layout)
{
    const Sheet sheet = sheets.value(layout.sheet);
    const Row header = sheet.rows.value(layout.headerRow.value_or(-1));
    QStringList names;
    for (const Row& row : sheet.rows) {
        while (names.size() < row.cells.size()) {
            const QString heading = singleLine(header.cell(names.size()).text);
            names.append(heading.isEmpty() ? Tr::tr("Column %1").arg(columnLetters(names.size())) : heading);
        }
    }
    return names;
}

} // namespace pulldesk
