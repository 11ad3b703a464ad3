#pragma once

#include "core/archive/FolderTemplate.h"
#include "core/engine/KeptPassword.h"
#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

struct SavedSettings
{
    QString warning;                ///< What the person may not expect of the change; mostly empty.
    bool leavesFilesBehind = false; ///< The warning is that they are not in the new archive.
    PasswordEntry droppedPassword;  ///< One that the settings no longer name, for the caller to forget.
};

/// Settings and retry policies.
class SettingCommands
{
public:
    explicit SettingCommands(DeskContext& context);

    /// With the archive folder and the templates that are in effect.
    Settings current() const;
    /// Validates what differs from current(), and creates an archive folder that is newly chosen, so it may block.
    /// A password belongs to one proxy and user: without a `proxyPasswordKey`, the stored one stays only if they do.
    Result<SavedSettings> save(Settings settings, const std::optional<QString>& proxyPasswordKey = {});
    /// A few of the folders that the tracked documents would have.
    QStringList previewFolders(const FolderTemplate& folders) const;
    /// Has an engine move every stored file to the folder that the template gives it.
    Result<void> refileAll();
    /// Takes a folder to which the archive has been copied, if `isCopyWhole` still holds within the transaction.
    /// The sources of the `outdated` documents are known to have newer revisions.
    Result<bool> switchArchive(const QString& root, const QList<DocumentId>& outdated,
                               const std::function<bool()>& isCopyWhole);
    /// Takes the settings that are not this computer's own: the limits, the templates and the proxy. Touches no
    /// file, so it may be part of a larger transaction.
    Result<void> adopt(const Settings& shared);
    /// The default archive is otherwise made when an engine first starts.
    ArchiveFolder ensureArchive() const;
    /// Has the statuses follow whether the archive is there, as a running engine does. It blocks.
    void lookAtArchive();

    Policies policies() const;
    Result<void> savePolicies(const QList<std::pair<DocumentType, RetryPolicy>>& policies);

private:
    void forgetFormerFolder();
    PasswordEntry replaceProxyPassword(const ProxyChoice& proxy, const std::optional<QString>& key);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
