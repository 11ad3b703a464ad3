#pragma once

#include "core/engine/loop/ArchiveLook.h"
#include "core/engine/loop/Context.h"

namespace pulldesk {

/// Knows whether the archive can be written, holds it while it cannot, and keeps this workstation's claim on it.
class ArchiveMonitor : public QObject
{
public:
    explicit ArchiveMonitor(LoopContext& context);

    /// False while the archive is held, and unless it has been looked at just now.
    bool isUsable() const;
    /// At the last look, however long ago.
    bool wasSound() const;
    bool isInUseElsewhere() const;
    bool isLooking() const { return m_looking; }

    /// A transfer or a publication has met a fault. Nothing more starts until the archive has been looked at.
    void suspect();
    /// Takes the folder for the archive from now on.
    void adopt(const ArchiveAdoption& adoption);

    /// Acts on the latest look, and takes another if it is time.
    void review();
    Duration timeToNextLook() const;
    void releaseClaim();

private:
    bool isHeld() const;
    bool hasNothingToDo() const;
    ArchiveLook::Depth depthOfNextLook() const;
    void noteSyncService(const std::optional<QString>& service);
    void noteWrite(const ArchiveWrite& write);
    void apply(const ArchiveVerdict& verdict);
    void look();

    LoopContext& m_context;
    ArchiveFolder m_lookedAtArchive;
    ArchiveFolder m_soundArchive;
    ArchiveFolder m_sweptArchive;
    std::optional<ArchiveVerdict> m_verdict;
    Duration m_lookAt{};
    Duration m_trustedUntil{};
    bool m_looking = false;
    bool m_suspected = false;
    bool m_isSynced = false;
    bool m_isProbedForWork = false; ///< Since there was last nothing to do.
};

} // namespace pulldesk
