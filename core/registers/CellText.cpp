#include "core/registers/CellText.h"

#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

/// Takes "a" or "a" & "b" from the front of `rest`.
std::optional<QString> takeLiteral(QStringView& rest)
{
    QString text;
    for (rest = rest.trimmed(); rest.startsWith(u'"');) {
        const qsizetype close = rest.indexOf(u'"', 1);
        if (close < 0)
            break;
        text += rest.sliced(1, close - 1);
        rest = rest.sliced(close + 1);
        if (rest.startsWith(u'"')) {
            text += u'"';
            continue;
        }
        rest = rest.trimmed();
        if (!rest.startsWith(u'&'))
            return text;
        rest = rest.sliced(1).trimmed();
    }
    return std::nullopt;
}

/// What a spreadsheet saves for a failed formula, in the language that it is set to: #REF!, #NAME?, #BEZUG!, #N/A.
/// A tab after it marks text, as toCsvText() writes it.
bool isErrorWord(const QString& field)
{
    static const QRegularExpression word(
        uR"(\A *+(?:#(?:[¡¿]?\p{Lu}[\p{Lu}/0_.]++[!?]|N/[ABDT]|NV|SAKNAS|I/T|GETTING_DATA)|Err:\d{3}) *+\z)"_s);
    return (field.contains(u'#') || field.contains(u"Err:")) && field.contains(word);
}

bool spreadsheetWouldConvert(const QString& text)
{
    static const QRegularExpression plainInteger(uR"(\A(?:0|[1-9]\d{0,10})\z)"_s);
    static const QRegularExpression numberOrDate(
        uR"(\A(?=.*\d)(?:[\d\s.,:/%()+\-\p{Sc}]|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|[etz])++\z)"
        uR"(|\A(?:true|false)\z)"_s,
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression sheetNumber(uR"(\A[aeptz]\W*\d)"_s, QRegularExpression::CaseInsensitiveOption);
    return text.contains(numberOrDate) && !text.contains(plainInteger) && !text.contains(sheetNumber);
}

/// Whether the text begins with _xHHHH.
bool beginsLikeXlsxEscape(QStringView text)
{
    const auto isHexDigit = [](QChar c) { return QStringView(u"0123456789ABCDEFabcdef").contains(c); };
    return text.size() >= 6 && text.startsWith(u"_x") && std::ranges::all_of(text.sliced(2, 4), isHexDigit);
}

} // namespace

QStringView withoutPadding(QStringView text)
{
    const auto isPadding = [](QChar c) {
        return c.isSpace() || (c.unicode() > 0x7F && c.category() == QChar::Other_Format);
    };
    while (!text.isEmpty() && isPadding(text.front()))
        text = text.sliced(1);
    while (!text.isEmpty() && isPadding(text.back()))
        text.chop(1);
    return text;
}

bool isWebAddress(QStringView text)
{
    const QStringView address = withoutPadding(text);
    if (address.size() < 7 || (address.front() != u'h' && address.front() != u'H')) // Asked of every cell, many times.
        return false;
    return address.startsWith(u"https://", Qt::CaseInsensitive) || address.startsWith(u"http://", Qt::CaseInsensitive);
}

QStringView webAddressIn(const Cell& cell)
{
    if (isWebAddress(cell.link))
        return withoutPadding(cell.link);
    return isWebAddress(cell.text) ? withoutPadding(cell.text) : QStringView();
}

bool isRelativeLink(QStringView link)
{
    return !link.isEmpty() && !link.contains(u':') && !link.startsWith(u"\\\\") && !link.startsWith(u'#');
}

QStringView drivePathIn(const Cell& cell)
{
    if (cell.isComputedLink || !webAddressIn(cell).isEmpty())
        return {};
    const QStringView path = withoutPadding(cell.link.isEmpty() ? cell.text : cell.link);
    const bool hasDriveLetter =
        path.size() > 2 && path.front().isLetter() && path.at(1) == u':' && QStringView(u"\\/").contains(path.at(2));
    const bool isPath = hasDriveLetter || path.startsWith(u"\\\\") || path.startsWith(u"file:", Qt::CaseInsensitive)
                        || isRelativeLink(cell.link);
    return isPath ? path : QStringView();
}

bool holdsLink(const Cell& cell)
{
    return cell.isComputedLink || !webAddressIn(cell).isEmpty() || !drivePathIn(cell).isEmpty();
}

bool looksLikeNumber(QStringView text)
{
    constexpr qsizetype longestNumber = 60;
    const QStringView number = withoutPadding(text);
    if (number.size() > longestNumber || std::ranges::none_of(number, [](QChar c) { return c.isDigit(); }))
        return false;
    static const QRegularExpression phrase(uR"(://|\.[a-zA-Z]{3,4}\z|\p{Ll}{3}\S*\s|\s\S*\p{Ll}{3})"_s);
    return !number.toString().contains(phrase);
}

std::optional<Cell> parseHyperlinkFormula(QStringView formula)
{
    constexpr QStringView function = u"HYPERLINK(";
    QStringView rest = formula.trimmed();
    if (!rest.contains(function, Qt::CaseInsensitive))
        return std::nullopt;
    const Cell computed{.link = rest.toString(), .isComputedLink = true};
    if (!rest.startsWith(function, Qt::CaseInsensitive))
        return computed;
    rest = rest.sliced(function.size());

    const auto target = takeLiteral(rest);
    if (!target || rest.isEmpty() || !QStringView(u",;)").contains(rest.front()))
        return computed;
    rest = rest.sliced(1);
    return Cell{.text = takeLiteral(rest).value_or(*target), .link = *target};
}

// An Excel that expects semicolons does not see the quotes of a comma-separated file, so for it a cell also begins
// after a semicolon or a line break.
QString toCsvText(const QString& text)
{
    static const QRegularExpression formulaStart(uR"((\A\s*+|[;\t\r\n])(?='*+"*+[=+\-@]))"_s);
    QString field = text;
    field.replace(formulaStart, uR"(\1')"_s);
    return spreadsheetWouldConvert(field) || isErrorWord(field) ? field + u'\t' : field;
}

Cell fromCsvText(QString field)
{
    if (field.startsWith(u'=')) {
        QStringView formula = QStringView(field).sliced(1);
        if (const auto link = parseHyperlinkFormula(formula))
            return link->isComputedLink ? Cell{.text = field, .link = link->link, .isComputedLink = true} : *link;
        if (const auto literal = takeLiteral(formula); literal && formula.isEmpty())
            return {.text = *literal};
    }
    static const QRegularExpression guard(uR"((\A\s*+|[;\t\r\n])'(?='*+"*+[=+\-@]))"_s);
    if (field.contains(u'\''))
        field.replace(guard, uR"(\1)"_s);
    const bool isError = isErrorWord(field);
    return {.text = std::move(field), .isError = isError};
}

QString toXlsxText(const QString& text)
{
    const auto isUnwritable = [](QChar c) { return (c < u' ' && c != u'\n' && c != u'\t') || c.unicode() >= 0xFFFE; };
    QString escaped;
    escaped.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar character = text.at(i);
        if (isUnwritable(character) || beginsLikeXlsxEscape(QStringView(text).sliced(i)))
            escaped += QString::asprintf("_x%04X_", unsigned(character.unicode()));
        else
            escaped += character;
    }
    return escaped;
}

QString fromXlsxText(const QString& text)
{
    if (!text.contains(u"_x"))
        return text;
    QString plain;
    for (qsizetype i = 0; i < text.size();) {
        const QStringView rest = QStringView(text).sliced(i);
        const bool escaped = beginsLikeXlsxEscape(rest) && rest.sliced(6).startsWith(u'_');
        plain += escaped ? QChar(rest.sliced(2, 4).toUShort(nullptr, 16)) : rest.front();
        i += escaped ? 7 : 1;
    }
    return plain;
}

} // namespace pulldesk
