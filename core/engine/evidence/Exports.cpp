#include "core/engine/evidence/Exports.h"

#include "core/archive/WriteProbe.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/StoredFiles.h"
#include "core/engine/evidence/Tables.h"
#include "core/http/SignedLinks.h"
#include "core/vendors/report/AccountReport.h"

#include <QDir>
#include <QSaveFile>

namespace pulldesk {
namespace {

Audience audienceOf(const QString& path)
{
    return path.endsWith(u".json", Qt::CaseInsensitive) ? Audience::Programs : Audience::People;
}

qint64 countSignedLinks(const Table& table)
{
    const qsizetype column = indexOfColumn(table, u"url"_s);
    if (column == table.columns.size())
        return 0;
    QSet<QString> links;
    for (const QList<Value>& row : table.rows)
        links << std::get<QString>(row.at(column));
    return std::ranges::count_if(links, [](const QString& link) { return mayBeSigned(QUrl(link)); });
}

/// These columns are for the office alone.
void addFollowUp(Table& table, const Queries& queries, const QList<DeadLetterId>& ids)
{
    QHash<DeadLetterId, QStringList> notes;
    for (const DeadLetterEvent& event : queries.events({}, std::nullopt)) {
        if (event.action == DeadLetterAction::Noted)
            notes[event.deadLetter] << u"%1: %2"_s.arg(event.actor, event.note);
    }
    table.columns += QList<Column>{{u"origin"_s, Tr::tr("Origin"), Printed::No},
                                   {u"assignee"_s, Tr::tr("Assigned to")},
                                   {u"chased_at"_s, Tr::tr("Chased"), Printed::No},
                                   {u"notes"_s, Tr::tr("Notes")}};
    auto cells = table.rows.begin();
    for (const DeadLetterRow& row : queries.deadLetterRows(ids)) {
        *cells++ << keyOf(row.letter.origin()) << row.letter.assignee << (row.chasedAt ? *row.chasedAt : Value())
                 << notes.value(row.letter.id).join(u'\n');
    }
}

} // namespace

FileOf fileInArchive(const Desk& desk)
{
    return [archive = desk.queries.archive()](const Revision& revision) -> Value {
        return FileLink{archive.absolute(revision.path)};
    };
}

Result<ExportReport> writeExport(const Desk& desk, Table table, const QString& path)
{
    // Programs find the columns of a CSV file by their headings, so there this one never changes.
    if (const qsizetype count = indexOfColumn(table, u"sequence"_s);
        count < table.columns.size() && path.endsWith(u".csv", Qt::CaseInsensitive))
        table.columns[count].title = u"Revision"_s;
    if (const auto spared = checkNotStored(desk, path); !spared)
        return spared.error();
    if (const auto written = writeTable(table, path, desk.zone()); !written)
        return Error{withProtectionAdvice(written.error().message, path)};
    return ExportReport{table.rows.size(), countSignedLinks(table)};
}

QString signedLinksWarning(qint64 signedLinks)
{
    if (signedLinks == 0)
        return {};
    return counted(signedLinks,
                   Tr::tr("It holds %1 link that may carry a signature, with which anyone can fetch that file."),
                   Tr::tr("It holds %1 links that may carry a signature, with which anyone can fetch those files."));
}

Result<ExportReport> exportRegister(Desk& desk, const QList<DocumentId>& ids, const QString& path)
{
    desk.settings.lookAtArchive();
    return writeExport(desk, registerTable(desk.queries.documentRows(ids), audienceOf(path), fileInArchive(desk)),
                       path);
}

Result<ExportReport> exportDeadLetters(Desk& desk, const QList<DeadLetterId>& ids, const QString& path)
{
    Table table = deadLetterTable(desk.queries, ids, audienceOf(path));
    addFollowUp(table, desk.queries, ids);
    return writeExport(desk, table, path);
}

Result<ExportReport> exportHistory(Desk& desk, const QList<DocumentId>& ids, const QString& path)
{
    return writeExport(
        desk, historyTable(desk.queries, ids, desk.queries.events(), audienceOf(path), fileInArchive(desk)), path);
}

Result<void> exportAccountReport(const Desk& desk, const AccountReport& report, const QString& path)
{
    if (auto spared = checkNotStored(desk, path); !spared)
        return spared;
    const QByteArray json = report.toJson();
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(json) == json.size() && file.commit())
        return {};
    return Error{withProtectionAdvice(
        Tr::tr("%1 could not be written: %2").arg(QDir::toNativeSeparators(path), file.errorString()), path)};
}

} // namespace pulldesk
