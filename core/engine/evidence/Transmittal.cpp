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

Table coverList(const QList<RevisionRow>& rows, const QString& title, const FileOf& fileOf)
{
    Table table{title,
                {{u"project"_s, Tr::tr("Project")},
                 {u"document_type"_s, Tr::tr("Type")},
                 {u"number"_s, Tr::tr("Number")},
                 {u"title"_s, Tr::tr("Title")},
                 {u"revision_label"_s, Tr::tr("Revision")},
                 {u"issued_on"_s, Tr::tr("Issued")},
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
                                   row.revision.storedAt,
                                   describeNews(row),
                                   describeStanding(row),
                                   fileOf(row.revision)};
    }
    return table;
}

void count(Outgoing& outgoing, const RevisionRow& row, const std::optional<QString>& file)
{
    if (!file) {
        outgoing.leftOut << row.owner.document.name();
        return;
    }
    outgoing.files << *file;
    outgoing.notCurrent += row.revision.current && row.owner.health == Health::Current ? 0 : 1;
}

/// False if the archive's file is not the revision.
Result<bool> copyChecked(const Desk& desk, const Revision& revision, const QString& to)
{
    QFile copy(to);
    bool written = copy.open(QIODevice::WriteOnly);
    const auto fault =
        readStoredFile(desk, desk.queries.archive(), revision, [&](qint64 offset, const QByteArray& piece) {
            written = written && (offset > 0 || (copy.resize(0) && copy.seek(0))) && copy.write(piece) == piece.size();
            return written;
        });
    if (!written || !copy.flush())
        return cannotWrite(QFileInfo(to).path(), copy.errorString());
    if (!fault)
        return fault.error();
    return !fault->has_value();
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
    constexpr qsizetype mostNamed = 3;
    QStringList sentences;
    if (notCurrent > 0)
        sentences << counted(notCurrent, Tr::tr("%1 is not Current."), Tr::tr("%1 are not Current."));
    if (!leftOut.isEmpty())
        sentences << Tr::tr("Left out, as missing or changed in the archive: %1.")
                         .arg(leftOut.mid(0, mostNamed).join(u", ")
                              + (leftOut.size() > mostNamed ? Tr::tr(" and %L1 more").arg(leftOut.size() - mostNamed)
                                                            : QString()));
    return sentences.join(u' ');
}

Result<ExportReport> exportRevisions(Desk& desk, const QList<RevisionId>& ids, const QString& title,
                                     const QString& path)
{
    desk.settings.lookAtArchive();
    return writeExport(desk, coverList(desk.queries.revisionRows(ids), title, fileInArchive(desk)), path);
}

Result<Outgoing> gatherFiles(Desk& desk, const QList<RevisionId>& ids)
{
    const ArchiveFolder archive = desk.queries.archive();
    if (const auto there = archive.checkIsThere(); !there)
        return Error{there.error().message};
    Outgoing outgoing;
    for (const RevisionRow& row : desk.queries.revisionRows(ids)) {
        const bool isIntact = examine(archive, row.revision, {}).state == FileState::Intact;
        count(outgoing, row, isIntact ? std::optional(archive.absolute(row.revision.path)) : std::nullopt);
    }
    return outgoing;
}

// The files are copied first, as a pull may put a newer revision under the same name while the zip is written.
Result<Outgoing> writeTransmittal(Desk& desk, const QList<RevisionId>& ids, const QString& title, const QString& path)
{
    if (const auto spared = checkNotStored(desk, path); !spared)
        return spared.error();
    const QTemporaryDir scratch;
    if (!scratch.isValid())
        return cannotWrite(QDir::tempPath(), scratch.errorString());

    const QList<RevisionRow> rows = desk.queries.revisionRows(ids);
    Outgoing outgoing;
    QList<ZipMember> members{{Tr::tr("Cover list") + ".xlsx"_L1, scratch.filePath(u"cover.xlsx"_s)}};
    QHash<RevisionId, QString> names;
    for (const RevisionRow& row : rows) {
        const ZipMember member{redactedPath(row.owner.document, row.revision.path),
                               scratch.filePath(QString::number(row.revision.id.value))};
        const auto copied = copyChecked(desk, row.revision, member.file);
        if (!copied)
            return copied.error();
        count(outgoing, row, *copied ? std::optional(member.name) : std::nullopt);
        if (*copied) {
            members << member;
            names.insert(row.revision.id, member.name);
        }
    }

    const auto fileOf = [&](const Revision& revision) -> Value {
        return names.value(revision.id, Tr::tr("Not enclosed: it is missing or changed in the archive"));
    };
    Table cover = coverList(rows, title, fileOf);
    // On paper too, it must show what is not enclosed.
    if (!outgoing.leftOut.isEmpty())
        cover.columns.last().printed = Printed::Yes;
    if (const auto listed = writeTable(cover, members.first().file, desk.zone()); !listed)
        return listed.error();
    if (const auto zipped = writeZip(path, members); !zipped)
        return cannotWrite(path, zipped.error().message);
    return outgoing;
}

} // namespace pulldesk
