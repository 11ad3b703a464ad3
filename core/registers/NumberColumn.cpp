#include "core/registers/NumberColumn.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"

#include <QHash>

namespace pulldesk {
namespace {

/// A column's claim to hold the numbers, the strongest first.
enum class NumberClaim {
    OwnType,     ///< "RFI no." for RFIs.
    Document,    ///< "Document no.", and "Drawing no." for drawings, which it may well stand beside.
    Plausible,   ///< "Number", "Ref", or that of any type while ours is unknown.
    ShopDrawing, ///< "Drawing no." for submittals.
    Counter,
    Sparse,    ///< Would be plausible if half of the rows filled it.
    OtherType, ///< "Drawing no." for RFIs, where it differs from row to row and there is nothing else.
    None,
};

bool countsRows(const ColumnProfile& column)
{
    if (column.heading->certainty != Certainty::Plain)
        return column.heading->certainty != Certainty::Sure && column.mostly(isCount);
    int next = 0;
    return column.mostly([&next](QStringView text) { return isCount(text) && text.toInt() == ++next; });
}

NumberClaim claimOf(const ColumnProfile& column, const Columns& columns, std::optional<DocumentType> type)
{
    const Heading& heading = *column.heading;
    const bool isOwn = heading.subject && heading.subject == type;
    // The ids of a vendor's database are numbers to nobody.
    const auto isShown = [](QStringView text) {
        return looksLikeNumber(text) && (text.size() != 36 || text.count(u'-') != 4);
    };
    if (heading.isLoose() && (!column.mostly(isShown) || (!isOwn && countsRows(column))))
        return NumberClaim::None;
    if (isOwn)
        return type == DocumentType::DrawingSet || type == DocumentType::Other || columns.isSparse(column)
                   ? NumberClaim::Document
                   : NumberClaim::OwnType;
    if (!heading.subject) {
        if (heading.certainty == Certainty::Sure)
            return NumberClaim::Document;
        // Logs, unlike drawings, are numbered from 1.
        const bool isLog = type == DocumentType::Rfi || type == DocumentType::Submittal
                           || type == DocumentType::ChangeOrder || type == DocumentType::PayApp;
        if (countsRows(column) && !(isLog && heading.certainty == Certainty::Plain))
            return NumberClaim::Counter;
        return heading.certainty != Certainty::Plain && columns.isSparse(column) ? NumberClaim::Sparse
                                                                                 : NumberClaim::Plausible;
    }

    const bool isTypeOpen = !type || type == DocumentType::Other;
    // Most logs refer to sections of the specification. Only a list of them begins with one and its title, and has no
    // other numbers than those of drawings.
    const ColumnProfile* next = columns.at(column.index + 1);
    const bool leads =
        &column == &columns.all().first() && next != nullptr && next->isHeaded(Field::Title)
        && columns.tellsEntriesApart(column) && std::ranges::none_of(columns.all(), [&column](const ColumnProfile& c) {
               return &c != &column && c.isHeaded(Field::Number) && c.heading->subject != DocumentType::DrawingSet;
           });
    if (isTypeOpen && (heading.subject != DocumentType::Specification || leads))
        return columns.isSparse(column) ? NumberClaim::Sparse : NumberClaim::Plausible;
    if (!columns.tellsEntriesApart(column))
        return NumberClaim::None;
    const bool isShopDrawing = type == DocumentType::Submittal && heading.subject == DocumentType::DrawingSet;
    return isShopDrawing ? NumberClaim::ShopDrawing : NumberClaim::OtherType;
}

struct NumberCandidate
{
    const ColumnProfile* column = nullptr;
    NumberClaim claim = NumberClaim::None;
    bool tellsApart = false;

    /// Of equals, the leftmost wins: a log gives its own number before those that it refers to.
    auto order() const
    {
        const qsizetype rank = claim == NumberClaim::Document ? column->heading->rank : 0;
        return std::tuple(column->filled.isEmpty(), claim, !tellsApart, column->heading->certainty == Certainty::Weak,
                          rank);
    }
};

/// Some document systems give the number as "Name", beside a description.
const ColumnProfile* nameThatIsNumber(const Columns& columns, const Layout& layout)
{
    const ColumnList titles =
        columns.where([&](const ColumnProfile& c) { return c.isHeaded(Field::Title) && !columns.isSparse(c); });
    const auto name = std::ranges::find_if(titles, [&](const ColumnProfile* c) {
        return headingKey(c->name) == "name"_L1 && layout.column(Field::Title) != c->index
               && c->mostly(looksLikeNumber);
    });
    return titles.size() > 1 && name != titles.end() ? *name : nullptr;
}

/// Submittals are often counted anew in each section of the specification.
void findSectionColumn(const Columns& columns, const ColumnProfile& numbers, Layout& layout)
{
    const ColumnProfile* sections =
        columns
            .where([](const ColumnProfile& c) {
                return c.isHeaded(Field::Number) && c.heading->subject == DocumentType::Specification;
            })
            .value(0);
    if (sections == nullptr || sections == &numbers || !numbers.mostly(isCount))
        return;
    QHash<QStringView, QStringView> sectionOf;
    for (const Row* row : numbers.filled) {
        const QStringView section = sections->textIn(row);
        // Procore always counts so, also where a part of its log has too few rows to show it.
        if (numbers.name == "#"_L1 || sectionOf.value(numbers.textIn(row), section) != section) {
            layout.sectionColumn = sections->index;
            layout.remarks.append(
                Tr::tr("The numbers in \"%1\" start anew in each \"%2\", so the section is put before them.")
                    .arg(numbers.name, sections->name));
            return;
        }
        sectionOf.insert(numbers.textIn(row), section);
    }
}

} // namespace

void findNumberColumn(const Columns& columns, std::optional<DocumentType> type, Layout& layout)
{
    QList<NumberCandidate> candidates;
    for (const ColumnProfile* column : columns.where([](const auto& c) { return c.isHeaded(Field::Number); })) {
        const bool isTaken = layout.uses(column->index) && column->index != layout.column(Field::Url);
        const NumberClaim claim = isTaken ? NumberClaim::None : claimOf(*column, columns, type);
        if (claim != NumberClaim::None)
            candidates.append({column, claim, columns.tellsEntriesApart(*column)});
    }
    std::ranges::stable_sort(candidates, {}, &NumberCandidate::order);
    if (candidates.isEmpty() || candidates.first().claim >= NumberClaim::Counter) {
        if (const ColumnProfile* name = nameThatIsNumber(columns, layout)) {
            layout.columns.insert(Field::Number, name->index);
            return;
        }
    }
    if (candidates.isEmpty())
        return;

    const NumberCandidate& best = candidates.first();
    const ColumnProfile& numbers = *best.column;
    const bool hasTitles = std::ranges::any_of(columns.all(), [](const auto& c) { return c.isHeaded(Field::Title); });
    layout.columns.insert(Field::Number, numbers.index);
    layout.hasClearNumbers = numbers.heading->certainty <= Certainty::Plain
                             || (best.claim != NumberClaim::Counter && hasTitles && numbers.mostly(looksLikeNumber));
    for (const NumberCandidate& rival : candidates.sliced(1)) {
        if (rival.claim == best.claim)
            compareNamesakes(Field::Number, numbers, *rival.column, layout);
    }
    const bool isBorrowed = best.claim == NumberClaim::OtherType || best.claim == NumberClaim::ShopDrawing;
    if (isBorrowed && type && type != DocumentType::Other) {
        layout.remarks.append(
            Tr::tr("The numbers come from \"%1\", as no column has those of the type %2 (--column number=HEADING).")
                .arg(numbers.name, displayName(*type)));
    }
    if (type != DocumentType::Specification)
        findSectionColumn(columns, numbers, layout);

    // Rows of several types. Where one column numbers them all, the others are references.
    if (type || !layout.columns.contains(Field::Type)
        || (!numbers.heading->subject && best.claim != NumberClaim::Counter && best.tellsApart))
        return;
    for (const NumberCandidate& candidate : std::as_const(candidates)) {
        if (const auto subject = candidate.column->heading->subject;
            subject && !layout.numberColumns.contains(*subject))
            layout.numberColumns.insert(*subject, candidate.column->index);
    }
}

bool isCount(QStringView text)
{
    const QStringView digits = text.endsWith(u'.') ? text.chopped(1) : text;
    return !digits.isEmpty() && !digits.startsWith(u'0')
           && std::ranges::all_of(digits, [](QChar c) { return c.isDigit(); });
}

} // namespace pulldesk
