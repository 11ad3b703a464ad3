#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "core/engine/evidence/Backup.h"
#include "core/engine/evidence/Closeout.h"
#include "core/engine/evidence/Exports.h"
#include "core/engine/evidence/Setup.h"
#include "core/engine/evidence/Verify.h"
#include "core/engine/team/Membership.h"

#include <QDir>

namespace pulldesk::cli {
namespace {

enum class Exported { Register, DeadLetters, History, Closeout, Setup };

constexpr auto keysOf(Exported)
{
    return std::array{"register", "dead-letters", "history", "closeout", "setup"};
}

QString shownPath(const QString& path)
{
    return QDir::toNativeSeparators(QFileInfo(path).absoluteFilePath());
}

Progress progressLine(Invocation& call, const QString& sentence)
{
    return [&call, sentence](qint64 done, qint64 total) {
        call.output().progress(done < total ? sentence.arg(done + 1).arg(total) : QString());
        return true;
    };
}

QList<DocumentId> documentsToExport(Invocation& call)
{
    QList<DocumentId> ids;
    for (const auto& project : call.projects())
        ids += call.desk().queries.documentIds({.project = project}, {DocumentKey::Project});
    return ids;
}

QList<DeadLetterId> lettersToExport(Invocation& call, std::optional<DeadLetterState> state)
{
    QList<DeadLetterId> ids;
    for (const auto& project : call.projects())
        ids += call.desk().queries.deadLetterIds({.state = state, .project = project});
    return ids;
}

/// The documents, and the vendors' lists that have ever failed.
QList<DocumentId> documentsWithHistory(Invocation& call)
{
    QList<DocumentId> ids = documentsToExport(call);
    for (const DeadLetterRow& row : call.desk().queries.deadLetterRows(lettersToExport(call, std::nullopt)))
        ids << row.document.id;
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

void showRowsWritten(Invocation& call, const QString& path, const Result<ExportReport>& written)
{
    const ExportReport report = require(written);
    const QString rows = counted(report.rows, Tr::tr("%1 row"), Tr::tr("%1 rows"));
    call.output().result(
        {{u"path"_s, path}, {u"rows"_s, report.rows}, {u"signed_links"_s, report.signedLinks}},
        Tr::tr("Wrote %1 to %2. %3").arg(rows, path, signedLinksWarning(report.signedLinks)).trimmed());
}

void writeSetup(Invocation& call, const QString& path)
{
    const ExportedSetup written = require(exportSetup(call.desk(), path));
    call.output().result({{u"path"_s, path}, {u"signed_links"_s, written.signedLinks}},
                         Tr::tr("Wrote the set-up to %1. %2").arg(path, written.summary()));
}

PackOptions packOptionsOf(const Invocation& call)
{
    PackOptions options{.withSuperseded = !call.has("current-only"),
                        .asOf = call.value("as-of", parseDate),
                        .withNotes = call.has("with-notes")};
    for (const QString& type : call.texts("type"))
        options.types << require(parseDocumentType(type));
    return options;
}

void exportCloseout(Invocation& call, const QString& path)
{
    const PackOptions options = packOptionsOf(call);
    const CloseoutReport report = require(writeCloseout(call.desk(), call.text("project"), path,
                                                        progressLine(call, Tr::tr("Copying %L1 of %L2")), options));
    call.output().result({{u"path"_s, path},
                          {u"files"_s, report.files},
                          {u"gaps"_s, report.gaps},
                          {u"pay_applications"_s, report.payApplications}},
                         Tr::tr("Wrote %1 to %2, with %3.")
                             .arg(counted(report.files, Tr::tr("%1 file"), Tr::tr("%1 files")), path,
                                  counted(report.gaps, Tr::tr("%1 known gap"), Tr::tr("%1 known gaps"))));
    if (report.payApplications > 0) {
        call.output().say(
            Tr::tr("It includes %1. If its recipient may not see what was billed, write it again with --type for each "
                   "of the other types.")
                .arg(counted(report.payApplications, Tr::tr("%1 pay application"), Tr::tr("%1 pay applications"))));
    }
}

void runExport(Invocation& call)
{
    const Exported what = require(parseKey<Exported>(call.arguments().first()));
    if (call.arguments().last().isEmpty())
        throw Refusal{Tr::tr("The path to write is empty.")};
    if (call.has("state") && what != Exported::DeadLetters)
        throw Refusal{Tr::tr("--state is only for dead-letters.")};
    for (const char* option : {"type", "current-only", "as-of", "with-notes"}) {
        if (call.has(option) && what != Exported::Closeout)
            throw Refusal{Tr::tr("--%1 is only for closeout.").arg(QLatin1StringView(option))};
    }
    if (call.has("project") && what == Exported::Setup)
        throw Refusal{Tr::tr("A set-up holds all projects, so it takes no --project.")};

    const QString path = shownPath(call.arguments().last());
    Desk& desk = call.desk();
    switch (what) {
    case Exported::Register:
        showRowsWritten(call, path, exportRegister(desk, documentsToExport(call), path));
        break;
    case Exported::DeadLetters:
        showRowsWritten(call, path, exportDeadLetters(desk, lettersToExport(call, call.deadLetterState()), path));
        break;
    case Exported::History:
        showRowsWritten(call, path, exportHistory(desk, documentsWithHistory(call), path));
        break;
    case Exported::Closeout:
        exportCloseout(call, path);
        break;
    case Exported::Setup:
        writeSetup(call, path);
        break;
    }
    call.finish();
}

QJsonArray pathsWithFault(const VerifyReport& report, FileFault::Kind kind)
{
    QJsonArray paths;
    for (const FileFault& fault : report.faults) {
        if (fault.kind == kind)
            paths << QDir::toNativeSeparators(fault.path);
    }
    return paths;
}

QJsonObject faultForPeople(const FileFault& fault)
{
    return {{u"fault"_s, displayName(fault.kind)},
            {u"document_id"_s, fault.revision.document.value},
            {u"sequence"_s, fault.revision.sequence},
            {u"current"_s, fault.revision.current},
            {u"path"_s, QDir::toNativeSeparators(fault.path)}};
}

void runVerify(Invocation& call)
{
    const VerifyReport report =
        require(verifyArchive(call.desk(), progressLine(call, Tr::tr("Checking %L1 of %L2")),
                              call.has("download") ? OnlineOnly::Download : OnlineOnly::PassOver));
    QJsonObject record{{u"checked"_s, report.checked},
                       {u"online_only"_s, report.onlineOnly},
                       {u"missing"_s, pathsWithFault(report, FileFault::Kind::Missing)},
                       {u"changed"_s, pathsWithFault(report, FileFault::Kind::Changed)},
                       {u"unreadable"_s, pathsWithFault(report, FileFault::Kind::Unreadable)}};
    const QString checked = counted(report.checked, Tr::tr("%1 file"), Tr::tr("%1 files"));
    const QString faults = counted(report.faults.size(), Tr::tr("%1 fault"), Tr::tr("%1 faults"));

    QString advice =
        std::ranges::any_of(report.faults, [](const FileFault& fault) { return fault.revision.current; })
            ? Tr::tr("verify --repair queues a pull of each current revision that is missing or changed.")
            : Tr::tr("Superseded revisions cannot be pulled again. Copy them back from a backup of the archive.");
    if (call.has("repair")) {
        const auto queued = repair(call.desk(), report.faults);
        if (queued) {
            record[u"requeued"] = queued->size();
            advice = Tr::tr("Queued %1, for pull or a running Pulldesk. Superseded revisions cannot be pulled again.")
                         .arg(counted(queued->size(), Tr::tr("%1 document"), Tr::tr("%1 documents")));
        } else {
            call.output().warn(queued.error().message);
            advice = Tr::tr("The repair is not complete.");
        }
    }
    call.output().result(record, Tr::tr("Checked %1: %2.").arg(checked, faults));
    if (report.onlineOnly > 0) {
        call.output().say(counted(report.onlineOnly,
                                  Tr::tr("%1 file is online only, and was not read. --download reads it too."),
                                  Tr::tr("%1 files are online only, and were not read. --download reads them too.")));
    }
    if (report.faults.isEmpty())
        return call.finish();
    call.output().table(jsonArray(report.faults, faultForPeople), {{"fault", Tr::tr("Fault")},
                                                                   {"document_id", Tr::tr("Document")},
                                                                   {"sequence", Tr::tr("Revision")},
                                                                   {"current", Tr::tr("Current")},
                                                                   {"path", Tr::tr("File")}});
    call.output().say(advice);
    call.finish(ExitStatus::NeedsPerson);
}

void runBackup(Invocation& call)
{
    require(backUp(call.desk(), call.arguments().first()));
    const QString path = shownPath(call.arguments().first());
    call.output().result(
        {{u"path"_s, path}},
        Tr::tr("Wrote the backup %1. It holds each tracked link whole, with any signature.").arg(path));
    call.finish();
}

void runRestoreBackup(Invocation& call)
{
    const BackupSummary backup = require(inspectBackup(call.arguments().first()));
    for (const BackupFact& fact : describeBackup(backup, call.clock().zone()))
        call.output().say(fact.label + ": "_L1 + fact.text);
    if (call.has("dry-run")) {
        call.output().result({{u"backup"_s, backupJson(backup)}}, Tr::tr("Nothing was restored."));
        return call.finish();
    }

    // The desk is not opened before this: its database may be the damaged one.
    const TeamRequest forTeam{.kind = TeamRequest::Kind::Restore, .backup = call.arguments().first()};
    const QString kept = QDir::toNativeSeparators(
        call.folder().isInTeam() ? require(changeMembership(call.folder(), forTeam, {}, call.clock())).kept
                                 : require(call.folder().restore(call.arguments().first())));
    const QString archive = QDir::toNativeSeparators(call.desk().queries.archive().root());
    call.output().result(
        {{u"replaced"_s, kept.isEmpty() ? QJsonValue() : kept},
         {u"archive_dir"_s, archive},
         {u"backup"_s, backupJson(backup)}},
        Tr::tr("Restored. The archive is %1; if it is elsewhere on this computer, set it with config archive-dir.")
            .arg(archive));
    if (!kept.isEmpty())
        call.output().say(Tr::tr("The database that was here is kept as %1.").arg(kept));
    call.finish();
}

void runImportSetup(Invocation& call)
{
    const SetupReport report = require(importSetup(call.desk(), call.arguments().first()));
    call.output().result({{u"accounts_added"_s, QJsonArray::fromStringList(report.accountsAdded)},
                          {u"accounts_kept"_s, QJsonArray::fromStringList(report.accountsKept)},
                          {u"watches_added"_s, report.watchesAdded},
                          {u"documents_added"_s, report.documentsAdded},
                          {u"documents_updated"_s, report.documentsUpdated}},
                         report.summary());
    call.finish();
}

} // namespace

QList<Command> evidenceCommands()
{
    return {
        {u"export"_s,
         u"WHAT PATH"_s,
         2,
         2,
         Tr::tr("Write register, dead-letters or history (.xlsx, .csv, .json), closeout (a folder) or setup (.json)."),
         {option("project", "NAME", Tr::tr("Only this project.")),
          option("state", "STATE",
                 Tr::tr("Of dead letters: %1 or all. Default: open.").arg(keyList<DeadLetterState>())),
          option("type", "TYPE", Tr::tr("Of a closeout pack: only this type. Repeatable.")),
          option("current-only", "", Tr::tr("Of a closeout pack: leave superseded revisions out.")),
          option("as-of", "DATE", Tr::tr("Of a closeout pack: what was held at the end of this day (YYYY-MM-DD).")),
          option("with-notes", "", Tr::tr("Of a closeout pack: include private notes and reasons for dismissal."))},
         runExport},
        {u"verify"_s,
         {},
         0,
         0,
         Tr::tr("Check each stored revision against its hash."),
         {option("repair", "",
                 Tr::tr("Move changed files into Superseded, and queue pulls for them and for missing ones.")),
          option("download", "", Tr::tr("Also read the files that OneDrive or the like keeps online only."))},
         runVerify},
        {u"backup"_s, u"FILE"_s, 1, 1, Tr::tr("Write a consistent copy of the database."), {}, runBackup},
        {u"restore-backup"_s,
         u"FILE"_s,
         1,
         1,
         Tr::tr("Put a backup in the database's place."),
         {option("dry-run", "", Tr::tr("Only say when and by whom it was made, and what it holds."))},
         runRestoreBackup},
        {u"import-setup"_s, u"FILE"_s, 1, 1, Tr::tr("Take over a set-up that export wrote."), {}, runImportSetup},
    };
}

} // namespace pulldesk::cli
