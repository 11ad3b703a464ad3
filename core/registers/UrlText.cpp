#include "core/registers/UrlText.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/Headings.h"

#include <QRegularExpression>

#include <algorithm>

namespace pulldesk {
namespace {

constexpr qsizetype longestType = 40;

/// Whether `shown` is the beginning of `link` with an ellipsis.
bool abbreviates(QStringView shown, QStringView link)
{
    return (shown.endsWith(u"...") && link.startsWith(shown.chopped(3)))
           || (shown.endsWith(u'…') && link.startsWith(shown.chopped(1)));
}

Result<QUrl> shownOrLinkedUrl(const Cell& cell)
{
    const QStringView shown = withoutPadding(cell.text);
    const QStringView link = withoutPadding(cell.link);
    if (link.isEmpty() || (isWebAddress(shown) && !isWebAddress(link)))
        return parseWebUrl(shown);
    if (!isWebAddress(shown) || shown == link || abbreviates(shown, link))
        return parseWebUrl(link);

    // Spreadsheets escape a link in their own way. But Excel also keeps the old link when the text is typed over.
    const auto meaning = [](const Result<QUrl>& url) {
        return url ? QByteArray::fromPercentEncoding(url->toEncoded(QUrl::StripTrailingSlash)) : QByteArray();
    };
    auto url = parseWebUrl(shown);
    if (!url || meaning(url) == meaning(parseWebUrl(link)))
        return url;
    return Error{Tr::tr("The cell shows one URL but links to another. Correct the text, or remove the link.")};
}

/// One address may carry others in its path or query, but not after a space.
bool holdsSeveralAddresses(const QString& text)
{
    static const QRegularExpression afterSpace(uR"(\s[(<\["']?https?://)"_s, QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression afterSeparator(uR"([,;|]https?://)"_s, QRegularExpression::CaseInsensitiveOption);
    return text.contains(afterSpace) || (text.contains(afterSeparator) && !text.contains(u"=http"));
}

/// An address may hold spaces. What is left after a file's name is a remark, and in a list any last words may be.
bool hasWordsAfterAddress(const QString& text, bool inList)
{
    static const QRegularExpression afterFileName(uR"(\.[a-zA-Z]{3,4}(?:\?[^\s?]*+)?[,;|]?\s)"_s);
    const QString lastPart = text.sliced(text.lastIndexOf(u'/') + 1);
    return lastPart.contains(u' ') && !endsInFileName(lastPart) && (inList || lastPart.contains(afterFileName));
}

/// No host name has over 253 characters, and QUrl takes quadratic time to find that out.
bool hasOverlongHost(const QString& text)
{
    constexpr qsizetype longestHost = 300;
    static const QRegularExpression overlong(uR"(\A[^/]*+//[^/?#]{%1})"_s.arg(longestHost));
    return text.size() > longestHost && text.contains(overlong);
}

bool isGap(QChar character)
{
    return character.isSpace() || QStringView(u",;|").contains(character);
}

/// "…/Floor" and "plan" are likelier one name than a URL and a type.
bool isWholeAddress(QStringView text)
{
    const QStringView lastPart = text.sliced(text.lastIndexOf(u'/') + 1);
    const bool isWord = !lastPart.isEmpty() && std::ranges::all_of(lastPart, [](QChar c) { return c.isLetter(); });
    return endsInFileName(text) || (!isWord && std::ranges::none_of(lastPart, isGap));
}

} // namespace

Result<QUrl> readUrl(const Row& row, qsizetype column)
{
    const Cell& cell = row.cell(column);
    if (hasOverlongHost(cell.text) || hasOverlongHost(cell.link))
        return Error{Tr::tr("The URL's host name is too long.")};
    auto url = shownOrLinkedUrl(cell);
    if (!url)
        return url;
    const QString address = webAddressIn(cell).toString();
    if (holdsSeveralAddresses(address))
        return Error{Tr::tr("The cell holds more than one URL. Give each a row of its own.")};
    if (hasWordsAfterAddress(address, row.width == 1)) {
        return Error{Tr::tr("Other text follows the URL. Remove it, or if it is part of the URL, write its spaces as "
                            "%20.")};
    }
    return url;
}

QStringView fragmentIn(const Cell& cell)
{
    const QStringView address = webAddressIn(cell);
    const QStringView text = address.contains(u'#') || !isWebAddress(cell.text) ? address : withoutPadding(cell.text);
    const qsizetype mark = text.indexOf(u'#');
    return mark < 0 ? QStringView() : text.sliced(mark + 1);
}

bool endsInFileName(QStringView text)
{
    static const QRegularExpression ending(uR"(\.[a-zA-Z]{3,4}(?:\?[^\s?]*+)?\z)"_s);
    return withoutPadding(text).toString().contains(ending);
}

QStringList splitListLine(const QString& line)
{
    const QStringView text = withoutPadding(line);
    if (!isWebAddress(text)) {
        const qsizetype start = text.left(longestType).indexOf(u" http", 0, Qt::CaseInsensitive);
        if (start > 0 && isWebAddress(text.sliced(start)) && typeNamedBy(text.left(start)))
            return {text.sliced(start).toString(), text.left(start).toString()};
        return {line};
    }
    for (qsizetype gap = std::max<qsizetype>(text.size() - longestType, 1); gap < text.size(); ++gap) {
        if (isGap(text.at(gap)) && typeNamedBy(text.sliced(gap)) && isWholeAddress(text.left(gap)))
            return {text.left(gap).toString(), text.sliced(gap + 1).toString()};
    }
    return {line};
}

} // namespace pulldesk
