#pragma once

#include "core/domain/Failure.h"
#include "core/domain/Pull.h"

namespace pulldesk {

enum class Outcome {
    Running,
    Stored,
    Unchanged,
    Listed, ///< One page of a vendor's list was read.
    Failed,
    Deferred,    ///< Put off through no fault: a hold on the way, an export job, a slot given up.
    Interrupted, ///< By our own exit or pause.
    Cancelled,
};

constexpr auto keysOf(Outcome)
{
    return std::array{"running", "stored", "unchanged", "listed", "failed", "deferred", "interrupted", "cancelled"};
}

QString displayName(Outcome outcome);

/// One try within a pull. All of its text is redacted.
struct Attempt
{
    AttemptId id;
    DocumentId document;
    int number = 1; ///< Repeats after an attempt that was not charged to the cap.
    Instant startedAt;
    Duration duration{};
    Outcome outcome = Outcome::Running;
    std::optional<int> statusCode;
    std::optional<ErrorCode> errorCode;
    QString message;
    qint64 bytes = 0;
    std::optional<Wait> wait; ///< Before the next attempt.
    QString headers;
    QString bodyStart;
    qint64 count = 1; ///< More for a folded run of uneventful attempts, which lasted until `lastStartedAt`.
    std::optional<Instant> lastStartedAt;
    bool repeated = false; ///< It met a failure that a person has already dealt with.
};

} // namespace pulldesk
