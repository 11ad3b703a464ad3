#include "core/registers/Table.h"

#include "core/domain/ControlCodes.h"
#include "core/domain/IssuerFacts.h"
#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/XlsxWriter.h"

#include <QDir>
#include <QJsonDocument>
#include <QJsonObject>
#include <QSaveFile>

namespace pulldesk {
namespace {

QString csvField(const QString& text)
{
    QString field = toCsvText(withoutControlCodes(text));
    if (std::ranges::none_of(field, [](QChar c) { return QStringView(u"\",;\t\r\n").contains(c); }))
        return field;
    return u'"' + field.replace(u'"', R"("")"_L1) + u'"';
}

void writeCsv(const Table& table, const QTimeZone& zone, QIODevice& file)
{
    const Overloaded toField{
        [](std::monostate) { return QString(); },
        [](const QString& text) { return csvField(text); },
        [](qint64 number) { return QString::number(number); },
        [](bool flag) { return flag ? u"TRUE"_s : u"FALSE"_s; },
        [&](Instant time) { return toDateTime(time).toTimeZone(zone).toString(u"yyyy-MM-dd HH:mm:ss"); },
        [](QDate date) { return formatDate(date); },
        [](const FileLink& link) { return csvField(QDir::toNativeSeparators(link.path)); },
    };
    const auto writeLine = [&](const auto& fieldAt) {
        QStringList fields;
        for (qsizetype column = 0; column < table.columns.size(); ++column)
            fields.append(fieldAt(column));
        file.write(fields.join(u',').toUtf8() + "\r\n");
    };

    file.write("\xEF\xBB\xBF"); // Without the mark Excel assumes the local code page.
    writeLine([&](qsizetype column) { return csvField(table.columns.at(column).title); });
    for (const QList<Value>& row : table.rows)
        writeLine([&](qsizetype column) { return std::visit(toField, row.value(column)); });
}

void writeJson(const Table& table, QIODevice& file)
{
    const Overloaded toJson{
        [](std::monostate) { return QJsonValue(); },
        [](Instant time) { return QJsonValue(toIsoString(time)); },
        [](QDate date) { return date.isValid() ? formatDate(date) : QJsonValue(); },
        [](const QString& text) { return QJsonValue(withoutControlCodes(text)); },
        [](const FileLink& link) { return QJsonValue(withoutControlCodes(link.path)); },
        [](const auto& plain) { return QJsonValue(plain); },
    };
    file.write("[");
    const char* separator = "\n";
    for (const QList<Value>& row : table.rows) {
        QJsonObject record;
        for (qsizetype column = 0; column < table.columns.size(); ++column)
            record.insert(table.columns.at(column).key, std::visit(toJson, row.value(column)));
        file.write(std::exchange(separator, ",\n") + QJsonDocument(record).toJson(QJsonDocument::Compact));
    }
    file.write("\n]\n");
}

} // namespace

Result<void> writeTable(const Table& table, const QString& path, const QTimeZone& zone)
{
    const auto failure = [&](const QString& cause) {
        return Error{Tr::tr("Cannot write %1: %2").arg(QDir::toNativeSeparators(path), cause)};
    };
    const QString extension = QFileInfo(path).suffix().toLower();
    if (extension != "xlsx"_L1 && extension != "csv"_L1 && extension != "json"_L1)
        return failure(Tr::tr("the name must end in .xlsx, .csv or .json."));

    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly))
        return failure(file.errorString());

    const QTimeZone shownZone = zone.isValid() ? zone : QTimeZone::utc();
    if (extension == "csv"_L1) {
        writeCsv(table, shownZone, file);
    } else if (extension == "json"_L1) {
        writeJson(table, file);
    } else {
        const auto workbook = toXlsx(table, shownZone);
        if (!workbook)
            return failure(workbook.error().message);
        file.write(*workbook);
    }

    if (!file.flush() || file.error() != QFileDevice::NoError)
        return failure(file.errorString());
    if (!file.commit())
        return failure(Tr::tr("%1. If it is open in Excel, close it first.").arg(file.errorString()));
    return {};
}

} // namespace pulldesk
