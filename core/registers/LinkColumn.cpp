#include "core/registers/LinkColumn.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/RowKinds.h"
#include "core/registers/UrlText.h"

#include <QHash>
#include <QRegularExpression>

namespace pulldesk {
namespace {

bool linksToFolders(const ColumnProfile& column)
{
    const auto isFolder = [&column](const Row* row) {
        const QStringView address = webAddressIn(row->cell(column.index));
        return isFolderWord(column.textIn(row))
               || (!endsInFileName(address)
                   && (address.contains(u"/folder", Qt::CaseInsensitive) || address.contains(u"/:f:/")));
    };
    return std::ranges::any_of(column.name.split(u' '), isFolderWord)
           || 2 * std::ranges::count_if(column.filled, isFolder) > column.filled.size();
}

/// The first row in which `other` has an address that `column` lacks.
const Row* firstDifference(const ColumnProfile& column, const ColumnProfile& other)
{
    const auto differs = std::ranges::find_if(other.filled, [&](const Row* row) {
        const QStringView address = webAddressIn(row->cell(other.index));
        return !address.isEmpty() && address != webAddressIn(row->cell(column.index));
    });
    return differs == other.filled.end() ? nullptr : *differs;
}

/// Whether the links are labelled with revisions that rise from left to right, as on a drawing issue sheet.
bool areIssues(const ColumnList& columns)
{
    static const QRegularExpression revision(uR"(\A(?:[A-Z]{1,2}|[A-Z]?\d{1,2})\z)"_s);
    QHash<const Row*, QStringView> latest;
    bool rises = false;
    for (const ColumnProfile* column : columns) {
        for (const Row* row : column->filled) {
            const QStringView label = column->textIn(row);
            if (webAddressIn(row->cell(column->index)).isEmpty())
                continue;
            const QStringView before = std::exchange(latest[row], label);
            if (!label.toString().contains(revision)
                || std::pair(label.size(), label) < std::pair(before.size(), before))
                return false;
            if (label == before) // Ticks, which tell nothing of the order.
                return false;
            rises = rises || !before.isEmpty();
        }
    }
    return rises;
}

/// The columns with an equal claim to hold the documents' links.
ColumnList likeliestLinkColumns(const Columns& columns, bool hasHeader)
{
    const ColumnList headed = columns.where([](const auto& c) { return c.isHeaded(Field::Url); });
    ColumnList rivals = columns.where([](const auto& c) { return c.isHeaded(Field::Url) && c.addresses > 0; });
    // A stray address among the notes does not stand in for links that were lost.
    const ColumnList& labelled = rivals.isEmpty() ? headed : rivals;
    const qsizetype labels = labelled.isEmpty() ? 0 : labelled.first()->filled.size();
    const auto isStray = [&](const ColumnProfile& c) {
        return hasHeader && !c.hasHeading && c.links == 1 && columns.isSparse(c);
    };
    const ColumnList others = columns.where([&](const ColumnProfile& c) {
        return !c.isHeaded(Field::Url) && 2 * c.addresses > std::max(c.filled.size(), labels) && !isStray(c);
    });

    // A loose heading may stand over other links than those of the documents.
    if (std::ranges::all_of(rivals, [](const ColumnProfile* c) { return c->heading->isLoose() || linksToFolders(*c); }))
        rivals += others;
    if (!std::ranges::all_of(rivals, [](const ColumnProfile* c) { return linksToFolders(*c); }))
        rivals.removeIf([](const ColumnProfile* c) { return linksToFolders(*c); });
    if (rivals.isEmpty())
        rivals = headed;
    if (rivals.isEmpty())
        rivals = columns.where([&](const ColumnProfile& c) { return c.addresses > 0 && !isStray(c); });
    if (rivals.isEmpty())
        rivals = columns.where([&](const ColumnProfile& c) { return c.links > 0 && !isStray(c); });
    std::ranges::stable_sort(rivals, std::greater(),
                             [](const ColumnProfile* c) { return std::pair(c->addresses, c->links); });
    return rivals;
}

} // namespace

void findLinkColumn(const Columns& columns, Layout& layout)
{
    const ColumnList rivals = likeliestLinkColumns(columns, layout.headerRow.has_value());
    if (rivals.isEmpty())
        return;
    const ColumnProfile& taken = *rivals.first();
    layout.columns.insert(Field::Url, taken.index);

    ColumnList others = columns.where([&](const ColumnProfile& c) { return firstDifference(taken, c) != nullptr; });
    if (others.isEmpty())
        return;
    const ColumnList linked = columns.where([](const ColumnProfile& c) { return c.addresses > 0; });
    if (areIssues(linked)) {
        for (const ColumnProfile* column : linked)
            layout.issueColumns.append(column->index);
        layout.columns.insert(Field::Url, linked.last()->index);
        layout.remarks.append(Tr::tr("The columns %1 hold a link for each issue. The last link of each row was taken, "
                                     "with its label as the revision (--column url=HEADING).")
                                  .arg(quotedList(linked)));
        return;
    }
    if (std::ranges::any_of(others, [&rivals](const ColumnProfile* c) { return rivals.contains(c); })) {
        layout.ask(
            Tr::tr("The columns %1 hold different links. Choose the one with the documents (--column url=HEADING).")
                .arg(quotedList(linked)));
        return;
    }
    layout.remarks.append(Tr::tr("There are %1 columns of links. \"%2\" was taken, and not %3 (--column url=HEADING).")
                              .arg(others.size() == 1 ? Tr::tr("two") : QString::number(others.size() + 1), taken.name,
                                   quotedList(others)));
}

} // namespace pulldesk
