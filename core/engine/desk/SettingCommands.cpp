#include "core/engine/desk/SettingCommands.h"

#include "core/archive/FolderTemplate.h"
#include "core/archive/NameTemplate.h"
#include "core/domain/Text.h"
#include "core/http/NetworkSetup.h"

#include <QDir>

namespace pulldesk {
namespace {

Result<void> checkSharedSettings(const Settings& settings)
{
    if (settings.maxParallel < 1 || settings.maxParallel > Settings::mostParallel)
        return Error{Tr::tr("max-parallel must be from 1 to %1.").arg(Settings::mostParallel)};
    if (settings.maxPerHost < 1 || settings.maxPerHost > Settings::mostParallel)
        return Error{Tr::tr("max-per-host must be from 1 to %1.").arg(Settings::mostParallel)};
    if (settings.maxSegments < 1 || settings.maxSegments > Settings::mostParallel)
        return Error{Tr::tr("max-segments must be from 1 to %1.").arg(Settings::mostParallel)};
    if (settings.maxFileSize < 1)
        return Error{Tr::tr("max-file-size must be above 0.")};
    if (const auto names = NameTemplate::parse(settings.nameTemplate); !names)
        return names.error();
    if (const auto folders = FolderTemplate::parse(settings.folderTemplate); !folders)
        return folders.error();
    return {};
}

QString absolutePathOf(const QString& path)
{
    return QDir::cleanPath(QDir(QDir::fromNativeSeparators(path)).absolutePath());
}

} // namespace

SettingCommands::SettingCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Settings SettingCommands::current() const
{
    Settings settings = m_stores.settings.load();
    settings.archiveDir = m_context.folder.archiveOf(settings);
    if (settings.nameTemplate.isEmpty())
        settings.nameTemplate = NameTemplate().toString();
    if (settings.folderTemplate.isEmpty())
        settings.folderTemplate = FolderTemplate().toString();
    return settings;
}

Result<SavedSettings> SettingCommands::save(Settings settings, const std::optional<QString>& proxyPasswordKey)
{
    const Settings old = current();
    if (const auto sound = checkSharedSettings(settings); !sound)
        return sound.error();
    if (!settings.caFile.isEmpty() && settings.caFile != old.caFile) {
        settings.caFile = absolutePathOf(settings.caFile);
        if (const auto authorities = readAuthorities(settings.caFile); !authorities)
            return authorities.error();
    }
    if (settings.archiveDir.trimmed().isEmpty())
        return Error{Tr::tr("The archive folder is not given.")};
    if (settings.archiveDir != old.archiveDir)
        settings.archiveDir = archivePathOf(settings.archiveDir);
    const bool changesPath = settings.archiveDir != old.archiveDir;
    bool movesArchive = changesPath;
    SavedSettings saved;
    // A team's archive stays the one it is, and only this workstation's way to it changes; but one who has it may
    // choose another while it is empty. One who has lost their way may name any folder, and is warned.
    if (movesArchive && m_stores.database.team()) {
        const bool hasArchive = bool(m_context.archive().checkIsThere());
        movesArchive = hasArchive && m_stores.revisions.latestId() == RevisionId();
        const auto found = movesArchive ? Result<void>() : checkIsTeamsArchive(m_stores, settings.archiveDir);
        if (!found && hasArchive)
            return found.error();
        saved.warning = found ? QString() : found.error().message;
    }
    ArchiveAdoption adoption;
    if (movesArchive) {
        const ArchiveFolder archive = chosenArchive(m_stores, settings.archiveDir);
        const QList<Revision> files = m_stores.revisions.list();
        const auto created = archive.create();
        const auto prepared = created ? prepareAdoption(archive, files) : created.error();
        if (!prepared)
            return Error{Tr::tr("The archive folder cannot be used. %1").arg(prepared.error().message)};
        adoption = *prepared;
        if (archive.belongsToOthers()) {
            saved.warning = ArchiveFolder::keptByOthersAdvice();
        } else if (!files.isEmpty() && adoption.identity.isEmpty()) {
            saved.leavesFilesBehind = true;
            saved.warning = Tr::tr("The files stored so far are not in the new folder. Copy them over from %1, or the "
                                   "current revisions are downloaded again and the earlier ones stay behind.")
                                .arg(QDir::toNativeSeparators(old.archiveDir));
        }
    }
    // The default archive moves with its data folder.
    if (settings.archiveDir == m_context.folder.defaultArchive())
        settings.archiveDir.clear();

    return m_context.change([&]() -> Result<SavedSettings> {
        saved.droppedPassword = replaceProxyPassword(settings.proxy, proxyPasswordKey);
        m_stores.settings.save(settings);
        if (movesArchive)
            adoptArchive(m_stores, adoption);
        if (changesPath)
            forgetFormerFolder();
        return saved;
    });
}

QStringList SettingCommands::previewFolders(const FolderTemplate& folders) const
{
    constexpr qsizetype mostShown = 4;
    QStringList paths;
    for (const Cohort& cohort : m_stores.documentView.cohorts(m_context.now())) {
        const QString path =
            folders.foldersFor(m_stores.documents.get(cohort.example), m_stores.projects.get(cohort.project).folder)
                .join(u'/');
        if (isFile(cohort.kind) && !paths.contains(path))
            paths << path;
        if (paths.size() == mostShown)
            break;
    }
    const DocumentDetails example{.type = DocumentType::DrawingSet,
                                  .project = Tr::tr("Clinic"),
                                  .facts = {.discipline = Tr::tr("Structural"), .category = Tr::tr("Addendum")}};
    return paths.isEmpty() ? QStringList{folders.foldersFor(example, {}).join(u'/')} : paths;
}

Result<void> SettingCommands::refileAll()
{
    return m_context.change([&]() -> Result<void> {
        m_stores.refilings.requestAll();
        return {};
    });
}

Result<bool> SettingCommands::switchArchive(const QString& root, const QList<DocumentId>& outdated,
                                            const std::function<bool()>& isCopyWhole)
{
    const auto adoption = prepareAdoption(chosenArchive(m_stores, root), m_stores.revisions.list());
    if (!adoption)
        return Error{adoption.error().message};
    // What was under way when this data folder left its team can be taken up only in the new folder.
    const bool mayWrite = !m_context.archive().belongsToOthers();
    return m_context.change([&]() -> Result<bool> {
        const bool isBeingWritten =
            mayWrite && (m_stores.revisions.earliestPublication() || !m_stores.refilings.moves().isEmpty());
        if (isBeingWritten || !isCopyWhole())
            return false;
        Settings settings = m_stores.settings.load();
        settings.archiveDir = root == m_context.folder.defaultArchive() ? QString() : root;
        m_stores.settings.save(settings);
        adoptArchive(m_stores, *adoption);
        for (const DocumentId document : m_stores.documents.pullableAmong(outdated))
            m_stores.revisions.setOutdated(document, true);
        forgetFormerFolder();
        return true;
    });
}

// Neither what was wrong with it, nor that a person has vouched for it, holds for the new one.
void SettingCommands::forgetFormerFolder()
{
    m_stores.holds.remove(HoldScope::archive());
    m_stores.settings.setFlag(Memo::ArchiveResumed, false);
}

Result<void> SettingCommands::adopt(const Settings& shared)
{
    if (auto sound = checkSharedSettings(shared); !sound)
        return sound;
    return m_context.change([&]() -> Result<void> {
        Settings settings = m_stores.settings.load();
        replaceProxyPassword(shared.proxy, {});
        settings.maxParallel = shared.maxParallel;
        settings.maxPerHost = shared.maxPerHost;
        settings.maxSegments = shared.maxSegments;
        settings.maxFileSize = shared.maxFileSize;
        settings.nameTemplate = shared.nameTemplate;
        settings.folderTemplate = shared.folderTemplate;
        settings.proxy = shared.proxy;
        m_stores.settings.save(settings);
        return {};
    });
}

ArchiveFolder SettingCommands::ensureArchive() const
{
    ArchiveFolder archive = m_context.archive();
    // If this fails, whoever checks the archive next says why.
    if (archive.root() == m_context.folder.defaultArchive() && m_stores.revisions.latestId() == RevisionId())
        (void)archive.create();
    return archive;
}

void SettingCommands::lookAtArchive()
{
    // The look of a team's puller counts for more, as this member may only lack the way there.
    if (!m_stores.team.puller() && m_stores.revisions.latestId() != RevisionId())
        m_stores.settings.setFlag(Memo::ArchiveAway, !m_context.archive().checkIsThere());
}

// In the transaction that saves `proxy`, so that no engine ever sees one proxy with another's password.
PasswordEntry SettingCommands::replaceProxyPassword(const ProxyChoice& proxy, const std::optional<QString>& key)
{
    const Settings old = m_stores.settings.load();
    if (!key && proxy == old.proxy)
        return {};
    m_context.deadLetters.retryProxy(m_context.sign(Tr::tr("The proxy's settings were changed.")));
    PasswordEntry dropped{old.secretStorage, m_stores.settings.memo(Memo::ProxyPasswordKey)};
    m_stores.settings.setMemo(Memo::ProxyPasswordKey, key.value_or(QString()));
    return dropped;
}

Policies SettingCommands::policies() const
{
    return m_stores.settings.policies();
}

Result<void> SettingCommands::savePolicies(const QList<std::pair<DocumentType, RetryPolicy>>& policies)
{
    return m_context.change([&]() -> Result<void> {
        for (const auto& [type, policy] : policies)
            m_stores.settings.savePolicy(type, policy);
        return {};
    });
}

} // namespace pulldesk
