#include "core/engine/evidence/Transmittal.h"

#include "core/archive/StoredFile.h"
#include "core/archive/ZipFile.h"
#include "core/engine/evidence/PackFolder.h"
#include "core/engine/evidence/PackRedaction.h"
#include "core/engine/evidence/StoredFiles.h"
#include "core/engine/evidence/Tables.h"
#include "core/http/SignedLinks.h"

#include <QFileInfo>
#include <QTemporaryDir>

namespace pulldesk {
namespace {

/// A document without a file has a row too, with an empty revision.
bool hasFile(const RevisionRow& row)
{
    return row.revision.id != RevisionId();
}

QList<RevisionRow> rowsOf(const Queries& queries, const Selection& selection)
{
    QList<RevisionRow> rows =
        queries.revisionRows(selection.revisions + queries.currentRevisionIds(selection.documents));
    for (const DocumentRow& owner : queries.documentRows(selection.documents)) {
        if (!owner.revision)
            rows << RevisionRow{.owner = owner};
    }
    return rows;
}

QString nameSome(const QStringList& names)
{
    constexpr qsizetype mostNamed = 3;
    const QString first = names.mid(0, mostNamed).join(u", ");
    return names.size() > mostNamed ? Tr::tr("%1 and %L2 more").arg(first).arg(names.size() - mostNamed) : first;
}

Table coverList(const QList<RevisionRow>& rows, const QString& title, const FileOf& fileOf)
{
    Table table{title,
                {{u"project"_s, Tr::tr("Project")},
                 {u"document_type"_s, Tr::tr("Type")},
                 {u"number"_s, Tr::tr("Number")},
                 {u"title"_s, Tr::tr("Title")},
                 {u"revision_label"_s, Tr::tr("Revision")},
                 {u"issued_on"_s, Tr::tr("Issued")},
                 {u"issuer_status"_s, displayName(Field::IssuerStatus)},
                 {u"stored_at"_s, Tr::tr("Received")},
                 {u"news"_s, Tr::tr("New or revised")},
                 {u"standing"_s, Tr::tr("Status today")},
                 {u"path"_s, Tr::tr("File"), Printed::No}}};
    for (const RevisionRow& row : rows) {
        const Document& document = row.owner.document;
        const Edition& edition = row.revision.edition;
        table.rows << QList<Value>{document.project,
                                   displayName(document.type),
                                   withRedactedLinks(document.number),
                                   withRedactedLinks(document.title),
                                   edition.label,
                                   dateCell(edition.issuedOn),
                                   row.revision.current ? document.facts.status : QString()};
        if (hasFile(row))
            table.rows.last() << row.revision.storedAt << describeNews(row) << describeStanding(row)
                              << fileOf(row.revision);
        else
            table.rows.last() << Value() << Value() << Tr::tr("Not received");
    }
    return table;
}

void count(Outgoing& outgoing, const RevisionRow& row, const std::optional<QString>& file)
{
    if (!file) {
        (hasFile(row) ? outgoing.leftOut : outgoing.notReceived) << row.owner.document.name();
        return;
    }
    outgoing.files << *file;
    outgoing.payApplications += row.owner.document.type == DocumentType::PayApp ? 1 : 0;
    outgoing.notCurrent += row.revision.current && row.owner.health == Health::Current ? 0 : 1;
}

/// Says what is wrong with the archive's file, if anything.
Result<std::optional<FileFault>> copyChecked(const Desk& desk, const Revision& revision, const QString& to,
                                             const std::function<bool()>& goesOn)
{
    QFile copy(to);
    bool written = copy.open(QIODevice::WriteOnly);
    auto fault = readStoredFile(desk, desk.queries.archive(), revision, [&](qint64 offset, const QByteArray& piece) {
        written = written && (offset > 0 || (copy.resize(0) && copy.seek(0))) && copy.write(piece) == piece.size();
        return written && goesOn();
    });
    if (!goesOn())
        return Error{Tr::tr("The zip was cancelled.")};
    if (!written || !copy.flush())
        return cannotWrite(QFileInfo(to).path(), copy.errorString());
    return fault;
}

} // namespace

QString describeNews(const RevisionRow& row)
{
    return row.replaced ? Tr::tr("Replaces %1").arg(displayName(*row.replaced)) : Tr::tr("New");
}

QString describeStanding(const RevisionRow& row)
{
    const Revision latest = row.owner.revision.value_or(row.revision);
    return latest.id == row.revision.id ? displayName(row.owner.health)
                                        : Tr::tr("Superseded by %1").arg(displayName(latest));
}

QString Outgoing::warning() const
{
    QStringList sentences;
    if (notCurrent > 0)
        sentences << counted(notCurrent, Tr::tr("%1 is not Current."), Tr::tr("%1 are not Current."));
    if (payApplications > 0)
        sentences << counted(payApplications, Tr::tr("%1 is a pay application."), Tr::tr("%1 are pay applications."));
    if (!leftOut.isEmpty())
        sentences << Tr::tr("Left out, as missing or changed in the archive: %1.").arg(nameSome(leftOut));
    if (!notReceived.isEmpty())
        sentences << Tr::tr("Not received yet: %1.").arg(nameSome(notReceived));
    return sentences.join(u' ');
}

Result<ExportReport> exportRevisions(Desk& desk, const QList<RevisionId>& ids, const QString& title,
                                     const QString& path)
{
    desk.settings.lookAtArchive();
    return writeExport(desk, coverList(desk.queries.revisionRows(ids), title, fileInArchive(desk)), path);
}

Result<Outgoing> gatherFiles(Desk& desk, const Selection& selection)
{
    const ArchiveFolder archive = desk.queries.archive();
    if (const auto there = archive.checkIsThere(); !there)
        return Error{there.error().message};
    Outgoing outgoing;
    QList<Revision> damaged;
    for (const RevisionRow& row : rowsOf(desk.queries, selection)) {
        Revision revision = row.revision;
        if (hasFile(row))
            revision.condition = examine(archive, revision, desk.queries.revisions(revision.document));
        if (revision.condition.state != row.revision.condition.state)
            damaged << revision;
        const bool isIntact = hasFile(row) && revision.condition.state == FileState::Intact;
        count(outgoing, row, isIntact ? std::optional(archive.absolute(revision.path)) : std::nullopt);
    }
    if (const auto saved = desk.documents.saveFileConditions(damaged); !saved)
        return saved.error();
    return outgoing;
}

// The files are copied first, as a pull may put a newer revision under the same name while the zip is written.
Result<Outgoing> writeTransmittal(Desk& desk, const Selection& selection, const QString& title, const QString& path,
                                  const Progress& progress)
{
    if (const auto spared = checkNotStored(desk, path); !spared)
        return spared.error();
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return cannotWrite(QDir::tempPath(), scratch.errorString());

    QList<RevisionRow> rows = rowsOf(desk.queries, selection);
    QList<ZipMember> members{{Tr::tr("Cover list") + ".xlsx"_L1, scratch.filePath(u"cover.xlsx"_s)}};
    const auto goesOn = [&] { return !progress || progress(members.size() - 1, rows.size()); };
    Outgoing outgoing;
    QHash<RevisionId, QString> names;
    for (RevisionRow& row : rows) {
        const ZipMember member{redactedPath(row.owner.document, row.revision.path),
                               scratch.filePath(QString::number(row.revision.id.value))};
        const auto fault =
            hasFile(row) ? copyChecked(desk, row.revision, member.file, goesOn) : std::optional(FileFault{});
        if (!fault)
            return fault.error();
        if (const auto changed = hasFile(row) ? withNewCondition(desk, row.revision, *fault) : std::nullopt) {
            if (const auto saved = desk.documents.saveFileConditions({*changed}); !saved)
                return saved.error();
            row.owner = desk.queries.documentRows({changed->document}).constFirst();
        }
        count(outgoing, row, *fault ? std::nullopt : std::optional(member.name));
        if (!*fault) {
            members << member;
            names.insert(row.revision.id, member.name);
        }
    }

    Table cover = coverList(rows, title, [&](const Revision& revision) -> Value {
        return names.value(revision.id, Tr::tr("Not enclosed: it is missing or changed in the archive"));
    });
    // On paper too, it must show what is not enclosed.
    if (!outgoing.leftOut.isEmpty())
        cover.columns.last().printed = Printed::Yes;
    if (const auto listed = writeTable(cover, members.first().file, desk.zone()); !listed)
        return listed.error();
    if (const auto zipped = writeZip(path, members, goesOn); !zipped)
        return cannotWrite(path, zipped.error().message);
    return outgoing;
}

} // namespace pulldesk
