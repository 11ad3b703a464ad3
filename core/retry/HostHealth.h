#pragma once

#include "core/domain/Ids.h"
#include "core/domain/Quota.h"

#include <QSet>

namespace pulldesk {

/// What the latest replies of one host say about how hard it may be asked.
class HostHealth
{
public:
    static constexpr int documentsForOutage = 3;

    void noteTransientFailure(DocumentId document) { m_failingInARow.insert(document); }
    /// A reply that is not transient.
    void noteAnswer();
    /// After a refusal: one request at a time, until the host answers one.
    void slowDown();
    /// The same after a hold that a person ended, with the failures before it forgotten.
    void startOver();
    void noteQuota(const Quota& quota, Instant now);
    /// Follows a clock that was set.
    void shiftTimes(Duration offset);

    bool looksDown() const { return m_failingInARow.size() >= documentsForOutage; }
    /// When the stated quota comes back, if it is spent.
    std::optional<Instant> spentUntil(Instant now) const;

    /// How many requests the stated quota has room for, if one was stated.
    std::optional<qint64> requestsLeft(Instant now) const;
    /// How many transfers may be under way at once, of the `most` that the settings allow.
    int allowance(int most, Instant now) const;

private:
    QSet<DocumentId> m_failingInARow;
    std::optional<Quota> m_quota;
    bool m_recovering = false;
};

} // namespace pulldesk
