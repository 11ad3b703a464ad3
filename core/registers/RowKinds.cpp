#include "core/registers/RowKinds.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/NumberColumn.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

/// Each run of letters as A, and of digits as 9.
QString shapeOf(QStringView number)
{
    constexpr qsizetype longestShape = 100;
    QString shape;
    for (const QChar character : number.left(longestShape)) {
        const QChar kind = character.isLetter() ? u'A' : (character.isDigit() ? u'9' : character);
        if (!shape.endsWith(kind))
            shape += kind;
    }
    return shape;
}

} // namespace

bool isFolderWord(QStringView text)
{
    static const QStringList words =
        u"folder,file folder,directory,ordner,dossier,carpeta,cartella,mapp,mappe"_s.split(u',');
    return words.contains(text, Qt::CaseInsensitive);
}

bool isFileOrFolderWord(QStringView text)
{
    static const QStringList words = u"item,file,element,élément,elemento,datei,fichier,archivo"_s.split(u',');
    return isFolderWord(text) || words.contains(text, Qt::CaseInsensitive);
}

bool isPlaceholder(QStringView text)
{
    static const QRegularExpression placeholder(
        uR"(\A(?:[-–—?./]*|t\.?b\.?[acd]\.?|n[/.]?a\.?|none|null|no(?: link| file)?|(?:link )?(?:pending|to follow|to come))"
        uR"(|awaited|awaiting|expected|outstanding|missing|not (?:yet )?(?:issued|received|available|uploaded))"
        uR"(|folgt|offen|ausstehend|à venir|en attente|pendiente|volgt|brak)\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    return text.isEmpty() || (text.size() < 30 && text.toString().contains(placeholder));
}

bool isFooter(const Row& row)
{
    static const QRegularExpression footer(
        uR"(\A(?:(?:sub-?\s?|grand )?total[ses]*|sum|summe|gesamt|zwischensumme|totaal|razem|count))"
        uR"((?:\s*[:=(].*|\s+\d.*|\s+(?:of|for|number|documents|drawings|sheets|items|rows|records|rfis|submittals)\b.*)?\z)"
        uR"(|\A(?:page|seite|página|pagina) \d+(?: ?(?:of|von|de|sur|/) ?\d+)?\z)"
        uR"(|\A(?:printed|exported|generated|updated|prepared|checked|signed|gedruckt)(?::| on\b| by\b| at\b| am\b| \d))"_s,
        QRegularExpression::CaseInsensitiveOption);
    const auto first = std::ranges::find(row.cells, false, &Cell::isBlank);
    return first != row.cells.end()
           && (isLabel(*first) || withoutPadding(first->text).left(100).toString().contains(footer));
}

UnlinkedRows::UnlinkedRows(const Sheet& sheet, const Layout& layout)
    : m_layout(layout)
{
    const std::span<const Row> body = bodyOf(sheet, layout.headerRow);
    const auto numberIn = [&layout](const Row& row) {
        return withoutPadding(row.cell(layout.column(Field::Number)).text);
    };
    for (const Row& row : body) {
        if (!numberIn(row).isEmpty() && holdsLink(row.cell(layout.column(Field::Url))))
            m_shapes.insert(shapeOf(numberIn(row)));
    }
    if (!m_shapes.isEmpty())
        return;
    // Without links, the sure documents are those of the table proper, down to the first blank row.
    int last = 0;
    for (const Row& row : body) {
        if (last > 0 && row.number > last + 1)
            break;
        const bool isSure =
            looksLikeNumber(numberIn(row)) && (detailsIn(row) > 0 || layout.columns.size() == 1) && !isFooter(row);
        if (isSure)
            m_shapes.insert(shapeOf(numberIn(row)));
        if (isSure || last > 0)
            last = row.number;
    }
}

/// The filled cells that are read, apart from the number.
qsizetype UnlinkedRows::detailsIn(const Row& row) const
{
    return std::ranges::count_if(m_layout.columns, [&](qsizetype column) {
        return column != m_layout.column(Field::Number) && !row.cell(column).isBlank();
    });
}

UnlinkedRow UnlinkedRows::classify(const Row& row, QStringView number, bool isDetached) const
{
    if (m_layout.isOwnExport)
        return number.isEmpty() ? UnlinkedRow::Unnumbered : UnlinkedRow::Expected;
    if (isFooter(row))
        return UnlinkedRow::NoDocument;

    const qsizetype details = detailsIn(row);
    const auto filled = std::ranges::count(row.cells, false, &Cell::isBlank);
    if (isPlaceholder(number))
        return details == 0 || filled == 1 ? UnlinkedRow::NoDocument : UnlinkedRow::Unnumbered;

    const bool hasDigit = std::ranges::any_of(number, [](QChar c) { return c.isDigit(); });
    const bool isUsual = m_shapes.contains(shapeOf(number));
    if (details == 0) {
        // A count by itself is a spare line of a form.
        const bool isNumber =
            isUsual && looksLikeNumber(number) && (!isCount(number) || filled > 2 || m_layout.columns.size() == 1);
        return isNumber ? UnlinkedRow::Expected : UnlinkedRow::NoDocument;
    }
    if (isUsual || (hasDigit && (details > 1 || (!isDetached && looksLikeNumber(number)))))
        return UnlinkedRow::Expected;
    const bool hasTitle = !row.cell(m_layout.column(Field::Title)).isBlank();
    return hasTitle && (!isDetached || looksLikeNumber(number)) ? UnlinkedRow::Unnumbered : UnlinkedRow::NoDocument;
}

} // namespace pulldesk
