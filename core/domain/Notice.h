#pragma once

#include "core/domain/Keys.h"
#include "core/domain/Time.h"

namespace pulldesk {

enum class NoticeKind {
    BackupFailed,
    Crash,
    NotRunning,
    OtherWorkstation,
    MoveFailed,
    AlwaysChanging,
    ArchiveSynced,
    DataFolderAtRisk,
    AlertFailed,
    HeartbeatFailed
};

constexpr auto keysOf(NoticeKind)
{
    return std::array{"backup_failed", "crash",           "not_running",    "other_workstation",
                      "move_failed",   "always_changing", "archive_synced", "data_folder_at_risk",
                      "alert_failed",  "heartbeat_failed"};
}

/// Trouble that belongs to no document. It stays until it is read or cured.
struct Notice
{
    NoticeKind kind = NoticeKind::Crash;
    QString message;
    Instant since;

    friend bool operator==(const Notice&, const Notice&) = default;
};

} // namespace pulldesk
