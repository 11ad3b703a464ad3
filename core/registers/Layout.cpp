#include "core/registers/Layout.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/DateColumn.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/LinkColumn.h"
#include "core/registers/NumberColumn.h"
#include "core/registers/RowKinds.h"
#include "core/schedule/ScheduleText.h"

#include <QSet>

namespace pulldesk {
namespace {

bool isOwnExport(const Columns& columns)
{
    const auto has = [&columns](const QString& name) { return columns.named(name) != nullptr; };
    return has(u"Pulldesk ID"_s) || (has(u"document_type"_s) && (has(u"last_checked_at"_s) || has(u"error_code"_s)))
           || (has(u"SHA-256"_s) && (has(u"Stored"_s) || has(u"Last check"_s)));
}

bool isScheduleText(QStringView text)
{
    constexpr qsizetype longestSchedule = 1'000;
    return text.size() <= longestSchedule && parseSchedule(text);
}

class LayoutFinder
{
public:
    LayoutFinder(const Sheet& sheet, const ReadingChoices& choices)
        : m_sheet(sheet)
        , m_choices(choices)
        , m_layout{.headerRow = findHeaderRow(sheet, choices.columns.values())}
        , m_columns(sheet, m_layout.headerRow)
    {
    }

    Layout find()
    {
        m_layout.entries = m_columns.entries();
        m_layout.isOwnExport = isOwnExport(m_columns);
        for (const ColumnProfile& column : m_columns.all())
            m_layout.names.insert(column.index, column.name);

        takeChosen();
        if (m_layout.isOwnExport)
            takeExported();
        else
            findByHeadings();
        for (const Field field : {Field::Account, Field::Schedule})
            findOurs(field);
        for (const Field field : {Field::IssuedOn, Field::DueOn}) {
            if (const ColumnProfile* column = m_columns.at(m_layout.column(field)))
                settleDateOrder(field, *column, m_choices, m_layout);
        }
        const ColumnProfile* links = m_columns.at(m_layout.column(Field::Url));
        m_layout.hasLinkHeading = links != nullptr && (links->isHeaded(Field::Url) || !links->hasHeading);
        checkUnnamed();
        return m_layout;
    }

private:
    bool isOpen(Field field) const { return !m_decided.contains(field) && !m_layout.columns.contains(field); }

    void takeChosen()
    {
        for (const auto& [field, name] : m_choices.columns.asKeyValueRange()) {
            if (name.isEmpty())
                m_decided.insert(field);
            else if (const ColumnProfile* column = m_columns.named(name))
                m_layout.columns.insert(field, column->index);
        }
        m_layout.chosen = m_layout.columns.keys();
        m_layout.hasClearNumbers = m_layout.headerRow && m_layout.columns.contains(Field::Number);
    }

    /// In Pulldesk's own export, "Revision" and "Status" are ours and not the issuer's.
    void takeExported()
    {
        for (const Field field : allOf<Field>()) {
            if (!isOpen(field) || field == Field::Account || field == Field::Schedule)
                continue;
            const QString title = field == Field::RevisionLabel ? u"Revision label"_s : displayName(field);
            for (const QString& name : {title, keyOf(field)}) {
                if (const ColumnProfile* column = m_columns.named(name))
                    m_layout.columns.insert(field, column->index);
            }
        }
        m_layout.hasClearNumbers = m_layout.columns.contains(Field::Number);
    }

    /// The type comes before the number, which follows it, and the number before the title, which may be "Name".
    void findByHeadings()
    {
        if (isOpen(Field::Url))
            findLinkColumn(m_columns, m_layout);
        for (const ColumnProfile* column : m_columns.where([](const auto& c) { return c.isHeaded(Field::Type); }))
            m_layout.folderColumns.append(column->index);
        findType();
        const std::optional<DocumentType> type = typeOfSheet();
        if (isOpen(Field::Number))
            findNumberColumn(m_columns, type, m_layout);
        findTitle(type);
        for (const Field field : {Field::Project, Field::RevisionLabel, Field::IssuedOn, Field::IssuerStatus,
                                  Field::DueOn, Field::BallInCourt, Field::Discipline, Field::Category}) {
            ColumnList rivals = headed(field);
            rivals.removeIf([&](const ColumnProfile* column) { return !fits(field, *column); });
            take(field, rivals);
        }
    }

    /// The free columns with a heading for the field: the likeliest first, and the empty ones last.
    ColumnList headed(Field field) const
    {
        ColumnList found = m_columns.where([&](const ColumnProfile& column) {
            const QList<Field> readAs = m_layout.columns.keys(column.index);
            return column.isHeaded(field) && (readAs.isEmpty() || readAs == QList{Field::Url});
        });
        std::ranges::stable_sort(found, {}, [](const ColumnProfile* c) {
            return std::tuple(c->filled.isEmpty(), c->heading->certainty, c->heading->rank);
        });
        return found;
    }

    /// "Issued" may stand over Yes and No, and "Issue" over the text of a problem.
    static bool fits(Field field, const ColumnProfile& column)
    {
        constexpr qsizetype longestLabel = 6;
        if (field == Field::IssuedOn || field == Field::DueOn)
            return column.filled.isEmpty() || holdsDates(column) || column.mostly(isPlaceholder)
                   || (column.heading->certainty == Certainty::Sure
                       && column.name.contains(u"dat", Qt::CaseInsensitive));
        return !column.heading->isLoose()
               || column.mostly([](QStringView text) { return text.size() <= longestLabel; });
    }

    /// Takes the first of the rivals, and says so if another has the same heading and other cells.
    void take(Field field, const ColumnList& rivals)
    {
        if (rivals.isEmpty() || !isOpen(field))
            return;
        const ColumnProfile& first = *rivals.first();
        m_layout.columns.insert(field, first.index);
        for (const ColumnProfile* rival : rivals.sliced(1))
            compareNamesakes(field, first, *rival, m_layout);
    }

    void findType()
    {
        if (!isOpen(Field::Type))
            return;
        ColumnList types = headed(Field::Type);
        types.removeIf([](const ColumnProfile* c) { return c->heading->isLoose() || c->mostly(isFileOrFolderWord); });
        ColumnList ours = types + headed(Field::Category);
        ours.removeIf([](const ColumnProfile* c) { return c->heading->subject || !c->mostly(typeNamedBy); });
        if (!types.isEmpty() && !types.first()->filled.isEmpty() && !ours.contains(types.first())) {
            ours.removeIf([](const ColumnProfile* c) { return c->isHeaded(Field::Category); });
            if (isOpen(Field::Category)) {
                m_layout.remarks.append(
                    Tr::tr("The column \"%1\" holds the issuer's own types, so it gives the category.")
                        .arg(types.first()->name));
            }
            take(Field::Category, {types.first()});
        } else if (ours.isEmpty()) {
            ours = types;
        }
        if (ours.isEmpty() && isUnheaded()) {
            ours =
                m_columns
                    .where([this](const ColumnProfile& c) { return !m_layout.uses(c.index) && c.mostly(typeNamedBy); })
                    .mid(0, 1);
        }
        take(Field::Type, ours);
    }

    /// The one type of the documents: by the rows, else by the sheet's name if a heading agrees, else by default.
    std::optional<DocumentType> typeOfSheet() const
    {
        const ColumnProfile* column = m_columns.at(m_layout.column(Field::Type));
        if (column != nullptr && !column->filled.isEmpty()) {
            const auto typeIn = [&](const Row* row) {
                const auto type = typeNamedBy(column->textIn(row));
                return type ? type : m_choices.type;
            };
            const auto first = typeIn(column->filled.first());
            const bool isOne =
                (column->filled.size() == m_columns.entries() || first == m_choices.type || !m_choices.type)
                && std::ranges::all_of(column->filled, [&](const Row* row) { return typeIn(row) == first; });
            return isOne ? first : std::nullopt;
        }
        const auto named = typeNamedBy(m_sheet.name);
        const auto agrees = [&named](const ColumnProfile* c) { return c->heading->subject == named; };
        return named && std::ranges::any_of(headed(Field::Number), agrees) ? named : m_choices.type;
    }

    void findTitle(std::optional<DocumentType> type)
    {
        const ColumnProfile* number = m_columns.at(m_layout.column(Field::Number));
        const auto own =
            number != nullptr && number->heading && number->heading->subject ? number->heading->subject : type;
        ColumnList rivals = headed(Field::Title);
        std::ranges::stable_sort(rivals, {}, [&](const ColumnProfile* c) {
            const bool isAnothers =
                c->heading->subject && own && own != DocumentType::Other && c->heading->subject != own;
            return std::tuple(c->filled.isEmpty(), isAnothers, m_columns.isSparse(*c));
        });
        // A list of files has a name for each, and a description for some.
        if (rivals.size() > 1 && rivals.first()->heading->certainty == Certainty::Weak
            && headingKey(rivals.at(1)->name) == "name"_L1
            && rivals.at(1)->filled.size() > rivals.first()->filled.size()
            && rivals.at(1)->distinctTexts() == rivals.at(1)->filled.size())
            rivals.removeFirst();
        take(Field::Title, rivals);
    }

    /// Issuers have accounts and schedules too.
    void findOurs(Field field)
    {
        const auto isOurs = [&](QStringView text) {
            return field == Field::Account ? m_choices.accounts.contains(text, Qt::CaseInsensitive)
                                           : isScheduleText(text);
        };
        const ColumnList all = headed(field);
        ColumnList ours = all;
        ours.removeIf([&](const ColumnProfile* c) { return !c->filled.isEmpty() && !c->mostly(isOurs); });
        if (isOpen(field) && ours.isEmpty() && !all.isEmpty()) {
            const QString remark =
                field == Field::Account
                    ? Tr::tr("The column \"%1\" is ignored, as half or more of its cells name no account in Pulldesk.")
                    : Tr::tr("The column \"%1\" is ignored, as half or more of its cells are no pull schedule.");
            m_layout.remarks.append(remark.arg(all.first()->name));
        }
        take(field, ours);
    }

    /// Whether there is no header, or only one for the links of a list.
    bool isUnheaded() const
    {
        return m_layout.columns.contains(Field::Url)
               && (!m_layout.headerRow || m_sheet.rows.at(*m_layout.headerRow).cells.size() == 1);
    }

    /// Without a known heading, only links and types can be told by their content.
    void checkUnnamed()
    {
        const qsizetype links = m_layout.column(Field::Url);
        const ColumnList unread = m_columns.where([&](const ColumnProfile& column) {
            return !m_layout.uses(column.index) && !m_columns.isSparse(column)
                   && std::ranges::any_of(column.filled,
                                          [links](const Row* row) { return holdsLink(row->cell(links)); });
        });
        if (unread.isEmpty() || !m_choices.columns.isEmpty() || m_layout.columns.contains(Field::Number)
            || m_layout.columns.contains(Field::Title))
            return;
        if (!m_layout.headerRow) {
            m_layout.ask(Tr::tr("No header row says what column %1 holds. Add a first row with names such as Link, "
                                "Number and Title, or choose the columns (--column \"number=Column %1\").")
                             .arg(columnLetters(unread.first()->index)));
        } else if (std::ranges::none_of(m_columns.all(),
                                        [](const ColumnProfile& c) { return c.heading.has_value(); })) {
            m_layout.ask(Tr::tr("None of the headings %1 is known. Choose the columns of the number and the title "
                                "(--column number=HEADING).")
                             .arg(quotedList(unread)));
        } else {
            m_layout.remarks.append(Tr::tr("No column was taken for the number or the title. You can choose from %1 "
                                           "(--column number=HEADING).")
                                        .arg(quotedList(unread)));
        }
    }

    const Sheet& m_sheet;
    const ReadingChoices& m_choices;
    Layout m_layout;
    Columns m_columns;
    QSet<Field> m_decided; ///< Those that a person wants no column for.
};

} // namespace

bool Layout::uses(qsizetype column) const
{
    const auto isAmong = [column](const auto& some) {
        return std::find(some.begin(), some.end(), column) != some.end();
    };
    return isAmong(columns) || isAmong(issueColumns) || isAmong(numberColumns) || column == sectionColumn;
}

void Layout::ask(const QString& text)
{
    if (question.isEmpty())
        question = text;
}

void compareNamesakes(Field field, const ColumnProfile& taken, const ColumnProfile& rival, Layout& layout)
{
    if (!taken.heading || !rival.heading || taken.heading->rank != rival.heading->rank)
        return;
    const auto differs =
        std::ranges::find_if(rival.filled, [&](const Row* row) { return rival.textIn(row) != taken.textIn(row); });
    if (differs == rival.filled.end())
        return;
    const QString both = Tr::tr("The columns \"%1\" and \"%2\" have the same heading, and they differ in row %3.")
                             .arg(taken.name, rival.name, QString::number((*differs)->number));
    if (isIssuerFact(field))
        layout.remarks.append(Tr::tr("%1 The first was taken (--column %2=HEADING).").arg(both, keyOf(field)));
    else
        layout.ask(Tr::tr("%1 Choose one (--column %2=HEADING).").arg(both, keyOf(field)));
}

Layout layOut(const Sheet& sheet, const ReadingChoices& choices)
{
    return LayoutFinder(sheet, choices).find();
}

} // namespace pulldesk
