#include "core/domain/Text.h"

#include "core/domain/ControlCodes.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace pulldesk {

QString counted(qint64 count, const QString& one, const QString& many)
{
    QString form = count == 1 ? one : many;
    return form.replace("%1"_L1, QLocale().toString(count));
}

QString describeSize(qint64 bytes)
{
    return QLocale().formattedDataSize(bytes, 1);
}

Result<qint64> parseSize(QStringView text)
{
    static const QRegularExpression pattern(uR"(^(\d+(?:\.\d+)?)\s*(?:([kmgt])i?)?b?$)"_s);
    const auto match = pattern.match(text.trimmed().toString().toLower());
    const qsizetype power = match.hasCaptured(2) ? u"kmgt"_s.indexOf(match.captured(2)) + 1 : 0;
    const double bytes = match.captured(1).toDouble() * std::pow(1024.0, double(power));
    if (!match.hasMatch() || bytes > 1e18)
        return Error{Tr::tr("\"%1\" is not a size. Write bytes, or a number with a unit: 500MiB, 20GiB.").arg(text)};
    return qint64(bytes);
}

Result<bool> parseBool(QStringView text)
{
    const QString word = text.trimmed().toString().toLower();
    if (QStringList{u"true"_s, u"on"_s, u"yes"_s, u"1"_s}.contains(word))
        return true;
    if (QStringList{u"false"_s, u"off"_s, u"no"_s, u"0"_s}.contains(word))
        return false;
    return Error{Tr::tr("\"%1\" is neither true nor false.").arg(text)};
}

QString singleLine(const QString& text)
{
    QString line = text;
    std::replace_if(line.begin(), line.end(), isControlCode, u' ');
    return std::move(line).simplified();
}

} // namespace pulldesk
