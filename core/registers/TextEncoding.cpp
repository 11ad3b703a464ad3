#include "core/registers/TextEncoding.h"

#include "core/domain/Text.h"

#include <QStringDecoder>

#ifdef Q_OS_WIN
#include <QRegularExpression>

#include <qt_windows.h>
#endif

namespace pulldesk {
namespace {

/// Without a mark, UTF-16 shows in the zero half of each Latin letter.
std::optional<QStringConverter::Encoding> wideEncoding(const QByteArray& bytes)
{
    if (const auto marked = QStringConverter::encodingForData(bytes))
        return marked == QStringConverter::Utf8 ? std::nullopt : marked;

    const qsizetype pairs = std::min<qsizetype>(bytes.size() / 2, 512);
    qsizetype balance = 0;
    for (qsizetype i = 0; i < pairs; ++i)
        balance += int(bytes.at(2 * i + 1) == 0) - int(bytes.at(2 * i) == 0);
    if (std::abs(balance) <= pairs / 2)
        return std::nullopt;
    return balance > 0 ? QStringConverter::Utf16LE : QStringConverter::Utf16BE;
}

QString fromWindows1252(QByteArrayView bytes)
{
    // Where it differs from Latin-1: 0x80 to 0x9F.
    constexpr QStringView upper = u"€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
    static_assert(upper.size() == 0x20);

    QString text = QString::fromLatin1(bytes);
    for (QChar& character : text) {
        if (character.unicode() >= 0x80 && character.unicode() < 0xA0)
            character = upper.at(character.unicode() - 0x80);
    }
    return text;
}

/// Line by line, because files get joined from sources that differ.
QString fromUtf8OrWindows1252(QByteArrayView bytes)
{
    if (bytes.isValidUtf8())
        return QString::fromUtf8(bytes);

    QString text;
    text.reserve(bytes.size());
    for (QByteArrayView rest = bytes; !rest.isEmpty();) {
        const qsizetype end = rest.indexOf('\n');
        const QByteArrayView line = end < 0 ? rest : rest.first(end + 1);
        text += line.isValidUtf8() ? QString::fromUtf8(line) : fromWindows1252(line);
        rest = rest.sliced(line.size());
    }
    return text;
}

Error notInEncoding(const QString& name)
{
    return {Tr::tr("The file is not in the encoding %1. Choose the one that it was saved in (--encoding).").arg(name)};
}

#ifdef Q_OS_WIN
/// The code page of "windows-1250", "cp932" or "iso-8859-2", if Windows has it.
std::optional<UINT> codePageNamed(const QString& name)
{
    constexpr UINT beforeIso8859 = 28590;
    static const QRegularExpression form(uR"(\A(?:windows|cp|(iso-?8859))-?(\d{1,5})\z)"_s,
                                         QRegularExpression::CaseInsensitiveOption);
    const auto match = form.match(name);
    const UINT page = match.captured(2).toUInt() + (match.capturedLength(1) > 0 ? beforeIso8859 : 0);
    return match.hasMatch() && IsValidCodePage(page) ? std::optional(page) : std::nullopt;
}
#endif

/// Qt knows more than Unicode and Latin-1 only through ICU, which the Windows build is without.
Result<QString> fromNamedEncoding(const QByteArray& bytes, const QString& name)
{
    if (QStringDecoder decoder(name.toLatin1().constData()); decoder.isValid()) {
        const QString text = decoder.decode(bytes);
        if (decoder.hasError())
            return notInEncoding(name);
        return text;
    }
#ifdef Q_OS_WIN
    if (const auto page = codePageNamed(name)) {
        QString text(bytes.size(), Qt::Uninitialized);
        text.truncate(MultiByteToWideChar(*page, MB_ERR_INVALID_CHARS, bytes.constData(), int(bytes.size()),
                                          reinterpret_cast<wchar_t*>(text.data()), int(text.size())));
        if (text.isEmpty() && !bytes.isEmpty())
            return notInEncoding(name);
        return text;
    }
#endif
    return Error{Tr::tr("\"%1\" is not a known encoding. Use a name such as windows-1250, iso-8859-2 or utf-8 "
                        "(--encoding).")
                     .arg(singleLine(name))};
}

} // namespace

Result<QString> decodeText(const QByteArray& bytes, const QString& encoding)
{
    QString text;
    if (!encoding.isEmpty() && !QStringConverter::encodingForData(bytes)) {
        auto decoded = fromNamedEncoding(bytes, encoding.trimmed());
        if (!decoded)
            return decoded;
        text = std::move(*decoded);
    } else if (const auto wide = wideEncoding(bytes)) {
        text = QStringDecoder(*wide).decode(bytes);
    } else {
        text = fromUtf8OrWindows1252(QByteArrayView(bytes).sliced(bytes.startsWith("\xEF\xBB\xBF") ? 3 : 0));
    }

    while (text.endsWith(u'\x1A') || text.endsWith(u'\0')) // The end mark of `copy a+b`, and padding.
        text.chop(1);
    if (const qsizetype zero = text.indexOf(u'\0'); zero >= 0) {
        return Error{Tr::tr("The file is damaged, or is neither text nor a workbook: line %1 holds a zero byte. Save "
                            "the register again as .xlsx or .csv.")
                         .arg(QStringView(text).first(zero).count(u'\n') + 1)};
    }
    return text;
}

} // namespace pulldesk
