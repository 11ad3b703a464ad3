#include "core/engine/evidence/Closeout.h"

#include "core/archive/ArchiveLayout.h"
#include "core/archive/FileHash.h"
#include "core/archive/FolderTemplate.h"
#include "core/archive/OriginMark.h"
#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/CloseoutIndex.h"
#include "core/engine/evidence/Gaps.h"
#include "core/engine/evidence/PackFolder.h"
#include "core/engine/evidence/PackPlan.h"
#include "core/engine/evidence/PackRedaction.h"
#include "core/engine/evidence/PackTables.h"
#include "core/engine/evidence/StoredFiles.h"

#include <QDir>

namespace pulldesk {
namespace {

/// Hands out names that are distinct on Windows too.
class DistinctNames
{
public:
    /// `nameWith` puts a tag such as " (2)" into the name.
    QString take(const std::function<QString(const QString& tag)>& nameWith)
    {
        QString name = nameWith({});
        for (int number = 2; m_keys.contains(pathKey(name)); ++number)
            name = nameWith(u" (%1)"_s.arg(number));
        m_keys << pathKey(name);
        return name;
    }

private:
    QSet<QString> m_keys;
};

/// Below its type's folder as in the archive, whatever the office's own tree is. The names are made safe again, as a
/// database may come from anywhere. `wasCurrent` is for a revision that has been superseded since the pack's day.
QString pathInPack(DocumentType type, const QString& pathInArchive, bool wasCurrent, const QString& tag)
{
    QStringList folders = pathInArchive.split(u'/');
    const QString name = folders.takeLast();
    if (const qsizetype own = folders.indexOf(folderName(type), 1); own >= 0)
        folders = folders.mid(own);
    else
        folders = QStringList{folderName(type)} + QStringList(folders.contains(obsoleteFolder) ? 1 : 0, obsoleteFolder)
                  + folders.filter(u"Superseded"_s).mid(0, 1);
    if (wasCurrent && folders.last() == "Superseded"_L1)
        folders.removeLast();
    for (QString& folder : folders)
        folder = folder == "Superseded"_L1 ? folder : safeFolderName(folder, u"Folder"_s);
    return safeFilePath(folders.join(u'/'), name, tag, 0);
}

class PackWriter
{
public:
    PackWriter(Desk& desk, PackFolder& folder, Progress progress, qint64 total)
        : m_desk(desk)
        , m_folder(folder)
        , m_progress(std::move(progress))
        , m_total(total)
    {
    }

    /// `prefix` is empty, or the pack's own folder with a slash.
    Result<void> write(Pack& pack, const QString& prefix)
    {
        m_prefix = prefix;
        m_sums.clear();
        if (auto copied = copyFiles(pack); !copied)
            return copied;
        if (auto written = writeTables(pack); !written)
            return written;
        const QString index = closeoutIndex(redactedPack(pack), m_desk.zone());
        if (auto written = m_folder.write(prefix + Pack::indexName, index.toUtf8()); !written)
            return written;
        for (const QLatin1StringView name : {Pack::registerName, Pack::historyName, Pack::indexName}) {
            const auto digest = hashFile(m_folder.absolute(prefix + name));
            if (!digest)
                return Error{digest.error().message};
            addSum(QString::fromLatin1(digest->toHex()), name);
        }
        return m_folder.write(prefix + Pack::sumsName, m_sums.toUtf8());
    }

private:
    Result<void> goOn() const
    {
        if (m_progress && !m_progress(m_done, m_total))
            return Error{Tr::tr("The closeout pack was cancelled, and nothing of it was kept.")};
        return {};
    }

    // Safe names have no backslash or line break, which sha256sum would want escaped.
    void addSum(const QString& sha256, const QString& path) { m_sums += sha256 + "  "_L1 + path + u'\n'; }

    Result<void> copyFiles(Pack& pack)
    {
        DistinctNames names;
        QList<Revision> news;
        for (DocumentRow& row : pack.documents) {
            for (const Revision& revision : pack.revisions.value(row.document.id)) {
                if (auto going = goOn(); !going)
                    return going;
                const QString stored = redactedPath(row.document, revision.path);
                const QString path = names.take([&](const QString& tag) {
                    return pathInPack(row.document.type, stored, !revision.current && isCurrentIn(row, revision), tag);
                });
                const auto copied = copy(revision, m_prefix + path);
                if (!copied)
                    return copied.error();
                ++m_done;
                if (const auto changed = withNewCondition(m_desk, revision, *copied))
                    news << *changed;
                if (const std::optional<FileFault>& fault = *copied) {
                    pack.gaps << gapOf(row.document, *fault);
                    if (isCurrentIn(row, revision))
                        row.health = std::min(row.health, fault->kind == FileFault::Kind::Missing ? Health::Behind
                                                                                                  : Health::Changed);
                } else {
                    markAsDownloaded(m_folder.absolute(m_prefix + path), sourceOf(row.document, revision));
                    pack.files.insert(revision.id, path);
                    addSum(revision.sha256, path);
                }
            }
        }
        if (auto saved = m_desk.documents.saveFileConditions(news); !saved)
            return saved;
        return goOn();
    }

    /// With a fault, no copy is left.
    Result<std::optional<FileFault>> copy(const Revision& revision, const QString& path)
    {
        const auto target = m_folder.prepare(path);
        if (!target)
            return target.error();
        QFile file(*target);
        if (!file.open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            return cannotWrite(*target, file.errorString());

        Result<void> state;
        auto found = readStoredFile(m_desk, m_archive, revision, [&](qint64 offset, const QByteArray& piece) {
            const bool startsAnew = offset == 0 && file.pos() > 0;
            if ((startsAnew && !(file.seek(0) && file.resize(0))) || file.write(piece) != piece.size())
                state = cannotWrite(*target, file.errorString());
            else if (offset > 0)
                state = goOn();
            return bool(state);
        });
        file.close();
        if (!state)
            return state.error();
        if (found && found->has_value()) {
            if (const auto discarded = m_folder.discardLast(); !discarded)
                return discarded.error();
        }
        return found;
    }

    Result<void> writeTables(const Pack& pack)
    {
        if (auto written = writeTableAs(Pack::registerName, packRegister(pack)); !written)
            return written;
        return writeTableAs(Pack::historyName, packHistory(m_desk.queries, pack));
    }

    Result<void> writeTableAs(QLatin1StringView name, Table table)
    {
        const auto path = m_folder.prepare(m_prefix + name);
        if (!path)
            return path.error();
        return writeTable(redactedTable(std::move(table)), *path, m_desk.zone());
    }

    Desk& m_desk;
    ArchiveFolder m_archive = m_desk.queries.archive();
    PackFolder& m_folder;
    Progress m_progress;
    qint64 m_total;
    qint64 m_done = 0;
    QString m_prefix;
    QString m_sums;
};

} // namespace

Result<CloseoutReport> writeCloseout(Desk& desk, const std::optional<QString>& project, const QString& folder,
                                     const Progress& progress, const PackOptions& options)
{
    if (folder.trimmed().isEmpty())
        return Error{Tr::tr("The folder for the closeout pack is not given.")};
    if (pathWithin(desk.queries.archive().root(), folder)) {
        return Error{Tr::tr("%1 is in the archive. Choose a folder outside it for the closeout pack.")
                         .arg(QDir::toNativeSeparators(folder))};
    }

    desk.settings.lookAtArchive();
    auto packs = planPacks(desk.queries, desk.zone(), project, options);
    if (!packs)
        return packs.error();
    qint64 total = 0;
    for (const Pack& pack : std::as_const(*packs)) {
        for (const QList<Revision>& revisions : pack.revisions)
            total += revisions.size();
    }

    PackFolder target(folder);
    if (const auto begun = target.begin(); !begun)
        return begun.error();
    PackWriter writer(desk, target, progress, total);
    DistinctNames names;
    CloseoutReport report;
    for (Pack& pack : *packs) {
        const auto nameWith = [&](const QString& tag) { return projectFolderOf(pack.project) + tag; };
        if (const auto written = writer.write(pack, project ? QString() : names.take(nameWith) + u'/'); !written)
            return written.error();
        report.files += pack.files.size();
        report.gaps += pack.gaps.size();
        report.payApplications += std::ranges::count(pack.documents, DocumentType::PayApp,
                                                     [](const DocumentRow& row) { return row.document.type; });
    }
    if (const auto finished = target.finish(); !finished)
        return finished.error();
    return report;
}

} // namespace pulldesk
