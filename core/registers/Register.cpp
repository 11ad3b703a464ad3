#include "core/registers/Register.h"

#include "core/domain/Text.h"
#include "core/registers/CoverSheet.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/Limits.h"
#include "core/registers/RowReader.h"

#include <QCryptographicHash>

namespace pulldesk {
namespace {

struct SurveyedSheet
{
    const Sheet* sheet = nullptr;
    Layout layout;
    bool hasLinks = false; ///< To documents.
    bool listsDocuments = false;
    bool used = false;

    bool isReadable() const { return layout.columns.contains(Field::Url) || layout.columns.contains(Field::Number); }
};

QList<SurveyedSheet> survey(const QList<Sheet>& sheets, const ReadingChoices& choices)
{
    QList<SurveyedSheet> surveyed;
    for (const Sheet& sheet : sheets) {
        Layout layout = layOut(sheet, choices);
        const bool hasLinks = linksToDocuments(sheet, layout);
        surveyed.append({.sheet = &sheet, .layout = std::move(layout), .hasLinks = hasLinks});
    }
    const bool anyHasLinks = std::ranges::any_of(surveyed, &SurveyedSheet::hasLinks);
    for (SurveyedSheet& one : surveyed) {
        // A cover sheet may give the register's own number and title under headings.
        const qsizetype fewest = anyHasLinks && !one.layout.columns.contains(Field::Url) ? 2 : 1;
        one.listsDocuments = one.hasLinks || (one.layout.hasClearNumbers && one.layout.entries >= fewest);
    }
    return surveyed;
}

/// The visible sheets with documents, else the hidden ones, else the one that comes nearest.
void useByDefault(QList<SurveyedSheet>& surveyed)
{
    for (const bool hidden : {false, true}) {
        for (SurveyedSheet& one : surveyed)
            one.used = one.listsDocuments && one.sheet->hidden == hidden;
        if (std::ranges::any_of(surveyed, &SurveyedSheet::used))
            return;
    }
    std::ranges::max_element(surveyed, {}, [](const SurveyedSheet& one) {
        return std::tuple(one.layout.columns.contains(Field::Url), one.isReadable(), !one.sheet->hidden,
                          one.layout.headerRow.has_value(), one.sheet->rows.size());
    })->used = true;
}

Result<void> useChosen(QList<SurveyedSheet>& surveyed, const QStringList& chosen)
{
    QStringList names;
    for (const SurveyedSheet& one : std::as_const(surveyed))
        names.append(one.sheet->name);
    for (const QString& name : chosen) {
        const auto found = std::ranges::find_if(surveyed, [&name](const SurveyedSheet& one) {
            return one.sheet->name.trimmed().compare(name.trimmed(), Qt::CaseInsensitive) == 0;
        });
        if (found != surveyed.end())
            found->used = true;
        else if (names == QStringList{QString()})
            return Error{Tr::tr("There is no sheet %1: only a workbook has sheets (--sheet).")
                             .arg(quotedList(QStringList{name}))};
        else
            return Error{Tr::tr("There is no sheet %1. The sheets are %2 (--sheet).")
                             .arg(quotedList(QStringList{name}), quotedList(names))};
    }
    return {};
}

Result<void> checkChosenColumns(const QList<SurveyedSheet>& surveyed, const ReadingChoices& choices)
{
    for (const auto& [field, name] : choices.columns.asKeyValueRange()) {
        bool isFound = name.isEmpty();
        QStringList headings;
        for (const SurveyedSheet& one : surveyed) {
            if (!one.used)
                continue;
            isFound = isFound || one.layout.chosen.contains(field);
            headings += one.layout.names.values();
        }
        headings.removeDuplicates();
        if (!isFound)
            return Error{Tr::tr("There is no column %1. The columns are %2 (--column).")
                             .arg(quotedList(QStringList{name}), quotedList(headings))};
    }
    return {};
}

QString whyUnused(const SurveyedSheet& one, const ReadingChoices& choices)
{
    if (one.sheet->rows.isEmpty())
        return Tr::tr("It is empty.");
    if (!choices.sheets.isEmpty())
        return Tr::tr("It was not chosen.");
    return one.sheet->hidden ? Tr::tr("It is hidden.") : Tr::tr("No list of documents was found on it.");
}

SheetReading readingOf(const SurveyedSheet& one, const ReadingChoices& choices)
{
    const Layout& layout = one.layout;
    SheetReading reading{.name = one.sheet->name,
                         .used = one.used,
                         .whyNot = one.used ? QString() : whyUnused(one, choices),
                         .headerRow = one.sheet->rows.value(layout.headerRow.value_or(-1)).number,
                         .headings = layout.names.values()};
    for (const auto& [field, column] : layout.columns.asKeyValueRange())
        reading.columns.insert(field, layout.names.value(column));
    for (const auto& [column, name] : layout.names.asKeyValueRange()) {
        if (!layout.uses(column))
            reading.ignoredColumns.append(name);
    }
    return reading;
}

/// The headings up to the first wide gap, beyond which there are notes such as the day of printing.
QString signatureOf(const Row& header)
{
    constexpr qsizetype wideGap = 3;
    QStringList headings;
    qsizetype gap = 0;
    for (const Cell& cell : header.cells) {
        if (gap >= wideGap && headings.size() > gap + 1)
            break;
        gap = cell.isBlank() ? gap + 1 : 0;
        headings.append(headingText(cell).toCaseFolded());
    }
    return headings.first(headings.size() - gap).join(u'\t');
}

/// From the sheets with the surest headers, so that a cover or a hidden sheet does not change it.
QString layoutKeyOf(const QList<Sheet>& sheets)
{
    QMap<std::pair<bool, bool>, QStringList> bySureness;
    for (const Sheet& sheet : sheets) {
        if (const auto index = findHeaderRow(sheet)) {
            const Row& header = sheet.rows.at(*index);
            bySureness[{scoreAsHeader(header) > 0, !sheet.hidden}].append(signatureOf(header));
        }
    }
    if (bySureness.isEmpty())
        return {};
    QStringList signatures = bySureness.last();
    signatures.sort();
    signatures.removeDuplicates();
    return QString::fromLatin1(
        QCryptographicHash::hash(signatures.join(u'\n').toUtf8(), QCryptographicHash::Sha256).toHex());
}

QString questionAbout(const SurveyedSheet& one, const ReadingChoices& choices)
{
    const Layout& layout = one.layout;
    const bool isNumberChosen =
        layout.chosen.contains(Field::Number) || (choices.columns.contains(Field::Url) && one.isReadable());
    if (one.sheet->rows.isEmpty() || layout.columns.contains(Field::Url) || layout.hasClearNumbers || isNumberChosen)
        return layout.question;
    return Tr::tr("No column holds links, and none clearly holds document numbers. Links behind a label are lost in "
                  ".csv: save such a register as .xlsx. Or choose the column of the numbers, to list the documents as "
                  "expected (--column number=HEADING).");
}

QStringList remarksAbout(const SurveyedSheet& one, const ReadingChoices& choices, bool isOneOfSeveral)
{
    QStringList remarks = one.layout.remarks;
    const QString name = quotedList(QStringList{one.sheet->name});
    if (!one.layout.columns.contains(Field::Url) && one.isReadable()) {
        remarks.append(
            isOneOfSeveral
                ? Tr::tr("The sheet %1 has no links, so its documents are expected.").arg(name)
                : Tr::tr(
                    "No column holds links, so all documents are expected. Links behind a label are lost in .csv."));
    }
    const auto named = typeNamedBy(one.sheet->name);
    if (isOneOfSeveral && named && named != choices.type.value_or(DocumentType::Other)
        && !one.layout.columns.contains(Field::Type)) {
        remarks.append(
            Tr::tr("The sheet %1 has no column of types, so its documents get the default type. Import it by "
                   "itself to give it another (--sheet, --type).")
                .arg(name));
    }
    return remarks;
}

} // namespace

Result<Register> readRegister(const QList<Sheet>& sheets, const ReadingChoices& choices)
{
    if (std::ranges::all_of(sheets, [](const Sheet& sheet) { return sheet.rows.isEmpty(); }))
        return Error{Tr::tr("The register is empty.")};
    QList<SurveyedSheet> surveyed = survey(sheets, choices);
    if (choices.sheets.isEmpty())
        useByDefault(surveyed);
    else if (const auto used = useChosen(surveyed, choices.sheets); !used)
        return used.error();
    if (const auto checked = checkChosenColumns(surveyed, choices); !checked)
        return checked.error();

    Register result{.layoutKey = layoutKeyOf(sheets)};
    for (const SurveyedSheet& one : std::as_const(surveyed))
        result.sheets.append(readingOf(one, choices));
    surveyed.removeIf([](const SurveyedSheet& one) { return !one.used; });
    const bool areSeveral = surveyed.size() > 1;
    qsizetype rows = 0;
    for (const SurveyedSheet& one : std::as_const(surveyed)) {
        rows += std::ssize(bodyOf(*one.sheet, one.layout.headerRow));
        if (const QString question = questionAbout(one, choices); !question.isEmpty() && result.question.isEmpty())
            result.question =
                areSeveral ? Tr::tr("Sheet %1: %2").arg(quotedList(QStringList{one.sheet->name}), question) : question;
    }
    if (rows > limits::rows)
        return tooManyRows();
    if (!result.question.isEmpty())
        return result;

    RowRemarks remarks;
    for (const SurveyedSheet& one : std::as_const(surveyed)) {
        result.remarks += remarksAbout(one, choices, areSeveral);
        readRows(*one.sheet, one.layout, areSeveral ? one.sheet->name : QString(), result, remarks);
    }
    const auto isLinked = [](const RegisterRow& row) { return !row.url.isEmpty(); };
    if (const QString computed = remarks.text(RowRemark::Computed);
        !computed.isEmpty() && std::ranges::none_of(result.rows, isLinked))
        return Register{.sheets = result.sheets, .question = computed, .layoutKey = result.layoutKey};
    result.remarks += remarks.texts();
    result.remarks.removeDuplicates();
    return result;
}

} // namespace pulldesk
