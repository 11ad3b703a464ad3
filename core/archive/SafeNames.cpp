#include "core/archive/SafeNames.h"

#include "core/archive/FileExtension.h"
#include "core/archive/ShellFiles.h"
#include "core/domain/Text.h"

#include <QRegularExpression>

#include <algorithm>
#include <string_view>

namespace pulldesk {
namespace {

constexpr qsizetype mostNameBytes = 240;
constexpr qsizetype mostPathUnits = 259;
constexpr qsizetype mostFolderUnits = 60;
constexpr qsizetype mostTagUnits = 60;

/// Replaces each code point, or half of a broken pair, by what `replace` gives for it, which may be nothing.
template<typename Replace>
QString mapCodePoints(const QString& text, Replace replace)
{
    QString mapped;
    mapped.reserve(text.size());
    for (qsizetype i = 0; i < text.size(); ++i) {
        char32_t code = text[i].unicode();
        if (text[i].isHighSurrogate() && i + 1 < text.size() && text[i + 1].isLowSurrogate())
            code = QChar::surrogateToUcs4(char16_t(code), text[++i].unicode());
        if (const std::optional<char32_t> replacement = replace(code))
            mapped += QStringView(QChar::fromUcs4(*replacement));
    }
    return mapped;
}

/// Drops direction marks and other characters that do not show.
std::optional<char32_t> visibleCodePoint(char32_t code)
{
    return QChar::category(code) == QChar::Other_Format ? std::nullopt : std::optional(code);
}

std::optional<char32_t> allowedCodePoint(char32_t code)
{
    if (QChar::category(code) == QChar::Other_Control)
        return U' ';
    if (code == U'"')
        return U'\'';
    if (std::u32string_view(U"<>:/\\|?*").find(code) != std::u32string_view::npos || QChar::isSurrogate(code)
        || QChar::isNonCharacter(code))
        return U'_';
    return visibleCodePoint(code);
}

bool isDotOrSpace(QChar character)
{
    return character == u'.' || character == u' ';
}

QString withoutTrailingDots(QString text)
{
    while (!text.isEmpty() && isDotOrSpace(text.back()))
        text.chop(1);
    return text;
}

QString withoutOuterDots(const QString& text)
{
    return withoutTrailingDots(text.sliced(std::ranges::find_if_not(text, isDotOrSpace) - text.begin()));
}

QString withAllowedCharacters(QString text)
{
    static const QRegularExpression dots(uR"(\.{2,})"_s);
    text.replace(": "_L1, " - "_L1);
    return mapCodePoints(text, allowedCodePoint)
        .normalized(QString::NormalizationForm_C)
        .simplified()
        .replace(dots, u"."_s);
}

/// The longest beginning within both limits that ends on a whole character, and not on a dot or space.
QString shortened(const QString& text, qsizetype units, qsizetype bytes)
{
    QString start = text.left(std::min(units, bytes));
    while (!start.isEmpty() && (start.back().isHighSurrogate() || start.toUtf8().size() > bytes))
        start.chop(1);
    return withoutTrailingDots(start);
}

/// Windows takes "aux", and "aux .tar.gz" too, for a device.
bool isDeviceName(const QString& name)
{
    static const QRegularExpression pattern(
        uR"(\A(?:con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[0-9\xb9\xb2\xb3]) *(?:\.|\z))"_s);
    return pattern.match(name.toLower()).hasMatch();
}

/// The folder of earlier revisions, or the short alias that Windows may have given to any folder: "PULLDE~1".
bool isTakenFolderName(const QString& name)
{
    static const QRegularExpression shortAlias(uR"(\A[^ .]{1,6}~\d\z)"_s);
    return pathKey(name) == "superseded"_L1 || shortAlias.match(name).hasMatch();
}

/// Windows compares in upper case, macOS folds case and ignores how accents are composed.
QString folded(const QString& text)
{
    if (std::ranges::all_of(text, [](QChar character) { return character.unicode() < 0x80; }))
        return text.toLower();
    return mapCodePoints(text, visibleCodePoint)
        .normalized(QString::NormalizationForm_D)
        .toCaseFolded()
        .toUpper()
        .toCaseFolded()
        .normalized(QString::NormalizationForm_C);
}

QString cleanFolderName(const QString& text)
{
    const QString name = shortened(withoutOuterDots(withAllowedCharacters(text)), mostFolderUnits, mostNameBytes);
    if (isDeviceName(name) || isTakenFolderName(name))
        return shortened(u'_' + name, mostFolderUnits, mostNameBytes);
    return name;
}

/// How much is left for the stem of a portable path, whose other parts below the root take `taken`.
qsizetype portableRoom(const QString& extension, qsizetype rootLength, qsizetype taken)
{
    constexpr qsizetype mostWorkbookUnits = 218;
    // As in "C:\Users\firstname.lastname\Harbour Construction\Projects - Documents\Archive".
    constexpr qsizetype colleaguesRoot = 80;
    constexpr qsizetype readableStem = 24;
    const bool opensInExcel =
        extension.startsWith(".xl"_L1, Qt::CaseInsensitive) || extension.compare(".csv"_L1, Qt::CaseInsensitive) == 0;
    const qsizetype most = opensInExcel ? mostWorkbookUnits : mostPathUnits;
    return std::max(most - std::max(rootLength, colleaguesRoot) - taken, readableStem);
}

} // namespace

QString safeFolderName(const QString& text, const QString& fallback)
{
    const QString name = text.isEmpty() ? text : cleanFolderName(text);
    return name.isEmpty() ? fallback : name;
}

QString safeFilePath(const QString& folder, const QString& fileName, const QString& tag, qsizetype rootLength,
                     PathLength length)
{
    const QString name = withoutHarmlessSuffix(withoutTrailingDots(withAllowedCharacters(fileName)));
    const QString shellExtension = shellExtensionOf(name);
    const QString extension = shellExtension.isEmpty() ? extensionOf(name) : shellExtension;
    QString stem = withoutOuterDots(name.chopped(extension.size()));
    if (stem.isEmpty())
        stem = u"Document"_s;

    QString ending = shortened(withAllowedCharacters(tag), mostTagUnits, mostNameBytes);
    if (tag.startsWith(u' ') && !ending.isEmpty())
        ending.prepend(u' ');
    ending += extension;
    if (!shellExtension.isEmpty())
        ending += harmlessSuffix;

    const QString prefix = folder.isEmpty() ? QString() : folder + u'/';
    const qsizetype bytes = mostNameBytes - ending.toUtf8().size();
    const qsizetype taken = 1 + prefix.size() + ending.size();
    qsizetype room = mostPathUnits - rootLength - taken;
    if (length == PathLength::Portable)
        room = std::min(room, portableRoom(extension, rootLength, taken));
    // Where no name would fit, a cut would only make it harder to read.
    const qsizetype units = room > 0 ? room : bytes;

    // Checked after the cut, which can itself make "Con" of "Concrete".
    stem = shortened(stem, units, bytes);
    if (stem.isEmpty() || isDeviceName(stem) || isDeviceName(stem + ending) || isTakenFolderName(stem + ending))
        stem = shortened(u'_' + stem, units, bytes);
    // The cut can also make "a.lnk" of "a.lnk and more".
    if (!shellExtensionOf(stem + ending).isEmpty())
        stem.back() = u'_';
    return prefix + stem + ending;
}

QString pathKey(const QString& path)
{
    QStringList segments = folded(path).split(u'/');
    for (QString& segment : segments) {
        if (segment != "."_L1 && segment != ".."_L1)
            segment = withoutTrailingDots(segment);
    }
    return segments.join(u'/');
}

} // namespace pulldesk
