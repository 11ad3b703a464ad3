#include "core/registers/NumberFormat.h"

#include "core/domain/Text.h"

#include <QDateTime>
#include <QHash>
#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace pulldesk {
namespace {

using FormatToken = NumberFormat::Token;
using FormatSection = NumberFormat::Section;
using TokenKind = FormatToken::Kind;

constexpr qsizetype longestFormatCode = 255;
constexpr qint64 secondsPerDay = 86'400;
constexpr double endOfYear9999 = 2'958'466;

FormatToken toFormatToken(const QString& piece)
{
    const QString lower = piece.toLower();
    if (lower == "general"_L1 || lower == "@"_L1)
        return {TokenKind::General};
    if (lower == "am/pm"_L1 || lower == "a/p"_L1)
        return {TokenKind::AmPm};
    if (lower == "e+"_L1 || lower == "e-"_L1)
        return {TokenKind::Exponent, piece};

    switch (lower.front().unicode()) {
    case u'"':
        return {TokenKind::Literal, piece.mid(1, piece.size() - 2)};
    case u'\\':
        return {TokenKind::Literal, piece.sliced(1)};
    case u'_': // Padding.
    case u'*':
        return {};
    case u'[': // A currency as [$€-407], a span of time as [h], or a colour.
        if (lower.size() > 2 && QStringView(u"hms").contains(lower.at(1))
            && lower.count(lower.at(1)) == lower.size() - 2)
            return {TokenKind::Elapsed, lower.mid(1, lower.size() - 2)};
        return {TokenKind::Literal, piece.startsWith("[$"_L1) ? piece.sliced(2).chopped(1).section(u'-', 0, 0) : u""_s};
    case u'0':
    case u'#':
    case u'?':
        return {TokenKind::Digit, piece};
    case u'.':
        return {TokenKind::Point, piece};
    case u',':
        return {TokenKind::Comma, piece};
    case u'%':
        return {TokenKind::Percent, piece};
    case u'y':
    case u'm':
    case u'd':
    case u'h':
    case u's':
        return {TokenKind::DatePart, lower};
    default:
        return {TokenKind::Literal, piece};
    }
}

bool isTimeToken(const FormatToken& token)
{
    return token.kind == TokenKind::DatePart || token.kind == TokenKind::Elapsed;
}

QString showGeneral(double value)
{
    return QString::number(value, 'G', 15);
}

/// An "m" is the minute after an hour or before a second, and otherwise the month.
bool meansMinutes(const FormatSection& section, qsizetype index)
{
    const auto before = std::find_if(section.rend() - index, section.rend(), isTimeToken);
    const auto after = std::find_if(section.begin() + index + 1, section.end(), isTimeToken);
    return (before != section.rend() && before->text.startsWith(u'h'))
           || (after != section.end() && after->text.startsWith(u's'));
}

QDate dayOfSerial(double serial, DateSystem dates)
{
    const qint64 days = std::llround(serial * secondsPerDay) / secondsPerDay;
    // Excel counts a 29 February 1900, which never was.
    return dates == DateSystem::From1904 ? QDate(1904, 1, 1).addDays(days)
                                         : QDate(1899, 12, days < 61 ? 31 : 30).addDays(days);
}

QString showDate(const FormatSection& section, double serial, DateSystem dates)
{
    const qint64 seconds = std::llround(serial * secondsPerDay);
    const QDate date = dayOfSerial(serial, dates);
    const QTime time = QTime(0, 0).addSecs(int(seconds % secondsPerDay));
    const bool twelveHours = std::ranges::count(section, TokenKind::AmPm, &FormatToken::kind) > 0;

    QString shown;
    for (qsizetype index = 0; index < section.size(); ++index) {
        const auto& [kind, text] = section.at(index);
        const auto padded = [width = text.size()](qint64 part) {
            return QString::number(part).rightJustified(std::min<qsizetype>(width, 2), u'0');
        };
        if (kind == TokenKind::AmPm)
            shown += time.hour() < 12 ? "AM"_L1 : "PM"_L1;
        else if (kind == TokenKind::Elapsed)
            shown += padded(text.startsWith(u'h') ? seconds / 3600 : seconds / (text.startsWith(u'm') ? 60 : 1));
        else if (kind != TokenKind::DatePart)
            shown += text;
        else if (text.startsWith(u'y'))
            shown += QLocale::c().toString(date, text.size() > 2 ? u"yyyy"_s : u"yy"_s);
        else if (text.startsWith(u'h'))
            shown += padded(twelveHours ? (time.hour() + 11) % 12 + 1 : time.hour());
        else if (text.startsWith(u's'))
            shown += padded(time.second());
        else if (text.startsWith(u'm') && text.size() <= 2 && meansMinutes(section, index))
            shown += padded(time.minute());
        else
            shown += QLocale::c().toString(date, text.left(4).replace(u'm', u'M'));
    }
    return shown;
}

/// Lays digits into the placeholders from the right. The first placeholder takes all that are left.
QString fillWholePart(const FormatSection& tokens, QString digits, bool grouped)
{
    qsizetype placeholders = std::ranges::count(tokens, TokenKind::Digit, &FormatToken::kind);
    qsizetype written = 0;
    QString shown;
    const auto write = [&](QChar digit) {
        if (grouped && written > 0 && written % 3 == 0)
            shown.prepend(u',');
        shown.prepend(digit);
        ++written;
    };
    for (auto token = tokens.rbegin(); token != tokens.rend(); ++token) {
        if (token->kind != TokenKind::Digit) {
            if (token->kind != TokenKind::Comma)
                shown.prepend(token->text);
            continue;
        }
        if (digits.isEmpty() && token->text == u'0')
            write(u'0');
        for (qsizetype take = --placeholders == 0 ? digits.size() : 1; take > 0 && !digits.isEmpty(); --take) {
            write(digits.back());
            digits.chop(1);
        }
    }
    return written == 0 && !digits.isEmpty() ? shown + digits : shown;
}

QString fillDecimals(const FormatSection& tokens, QStringView digits)
{
    while (digits.endsWith(u'0'))
        digits.chop(1);
    QString shown;
    for (const auto& [kind, text] : tokens) {
        if (kind == TokenKind::Digit && !digits.isEmpty()) {
            shown += digits.front();
            digits = digits.sliced(1);
        } else if (kind == TokenKind::Digit ? text == u'0' : kind != TokenKind::Comma) {
            shown += text;
        }
    }
    return shown;
}

QString showFixed(const FormatSection& section, double value)
{
    bool grouped = false;
    int commas = 0; // Between digits they group thousands; after the last digit each divides by a thousand.
    for (const FormatToken& token : section) {
        commas += int(token.kind == TokenKind::Comma);
        if (token.kind == TokenKind::Digit)
            grouped = std::exchange(commas, 0) > 0 || grouped;
        if (token.kind == TokenKind::Percent)
            value *= 100;
    }
    value /= std::pow(1000.0, commas);

    const qsizetype point = std::ranges::find(section, TokenKind::Point, &FormatToken::kind) - section.begin();
    const FormatSection decimals = section.sliced(point);
    const auto places = std::ranges::count(decimals, TokenKind::Digit, &FormatToken::kind);
    // Excel rounds the 15 digits that it keeps, so 1.005 goes up although the nearest double is below it.
    const double kept = value < 1e14 ? std::nextafter(value, HUGE_VAL) : value;
    const QString digits = QString::number(kept, 'f', int(std::min<qsizetype>(places, 15)));
    const QString whole = digits.section(u'.', 0, 0);
    return fillWholePart(section.first(point), whole == u'0' ? QString() : whole, grouped)
           + fillDecimals(decimals, digits.section(u'.', 1));
}

QString showScientific(const FormatSection& section, qsizetype marker, double value)
{
    const FormatSection mantissa = section.first(marker);
    const auto point = std::ranges::find(mantissa, TokenKind::Point, &FormatToken::kind);
    const auto places = std::ranges::count(point, mantissa.end(), TokenKind::Digit, &FormatToken::kind);
    const QString rounded = QString::number(value, 'e', int(places));
    const int exponent = rounded.section(u'e', 1).toInt();

    const QString& letterAndSign = section.at(marker).text;
    return showFixed(mantissa, rounded.section(u'e', 0, 0).toDouble())
           + (exponent < 0 ? letterAndSign.front() + u"-"_s : QString(letterAndSign).remove(u'-'))
           + showFixed(section.sliced(marker + 1), std::abs(exponent));
}

QString showInSection(const FormatSection& section, double value, DateSystem dates)
{
    if (std::ranges::any_of(section, isTimeToken))
        return value < endOfYear9999 ? showDate(section, value, dates) : showGeneral(value);

    if (std::ranges::count(section, TokenKind::Digit, &FormatToken::kind) == 0) {
        QString shown;
        for (const auto& [kind, text] : section)
            shown += kind == TokenKind::General ? showGeneral(value) : text;
        return shown;
    }
    const auto marker = std::ranges::find(section, TokenKind::Exponent, &FormatToken::kind);
    return marker == section.end() ? showFixed(section, value)
                                   : showScientific(section, marker - section.begin(), value);
}

} // namespace

NumberFormat::NumberFormat(QStringView code)
{
    static const QRegularExpression unsupported(uR"(\[[<>=]|\?/)"_s);
    static const QRegularExpression piece(uR"("[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|.)"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    if (code.isEmpty() || code.size() > longestFormatCode || code.toString().contains(unsupported))
        return;

    m_sections.emplaceBack();
    for (const QRegularExpressionMatch& match : piece.globalMatch(code.toString())) {
        if (match.captured() == u';')
            m_sections.emplaceBack();
        else
            m_sections.last().append(toFormatToken(match.captured()));
    }
}

NumberFormat NumberFormat::builtIn(int id)
{
    static const QHash<int, QStringView> codes{
        {1, u"0"},
        {2, u"0.00"},
        {3, u"#,##0"},
        {4, u"#,##0.00"},
        {9, u"0%"},
        {10, u"0.00%"},
        {11, u"0.00E+00"},
        {14, u"yyyy-mm-dd"},
        {15, u"d-mmm-yy"},
        {16, u"d-mmm"},
        {17, u"mmm-yy"},
        {18, u"h:mm AM/PM"},
        {19, u"h:mm:ss AM/PM"},
        {20, u"h:mm"},
        {21, u"h:mm:ss"},
        {22, u"yyyy-mm-dd h:mm"},
        {37, u"#,##0;(#,##0)"},
        {38, u"#,##0;(#,##0)"},
        {39, u"#,##0.00;(#,##0.00)"},
        {40, u"#,##0.00;(#,##0.00)"},
        {45, u"mm:ss"},
        {46, u"[h]:mm:ss"},
        {48, u"##0.0E+0"},
    };
    return NumberFormat(codes.value(id));
}

QDate NumberFormat::dateOf(double value, DateSystem dates) const
{
    const auto showsDate = [](const FormatToken& token) {
        return token.kind == TokenKind::DatePart && (token.text.startsWith(u'd') || token.text.startsWith(u'y'));
    };
    const bool isDate = !m_sections.isEmpty() && value >= 1 && value < endOfYear9999
                        && std::ranges::any_of(m_sections.first(), showsDate);
    return isDate ? dayOfSerial(value, dates) : QDate();
}

qsizetype NumberFormat::length() const
{
    qsizetype longest = 0;
    for (const Section& section : m_sections)
        longest = std::max(longest, section.size());
    return longest;
}

QString NumberFormat::show(double value, DateSystem dates) const
{
    if (m_sections.isEmpty() || !std::isfinite(value))
        return showGeneral(value);
    if (value == 0)
        return showInSection(m_sections.value(2, m_sections.first()), 0, dates);
    if (value > 0)
        return showInSection(m_sections.first(), value, dates);
    if (std::ranges::any_of(m_sections.first(), isTimeToken))
        return showGeneral(value);
    return m_sections.size() > 1 ? showInSection(m_sections.at(1), -value, dates)
                                 : u'-' + showInSection(m_sections.first(), -value, dates);
}

} // namespace pulldesk
