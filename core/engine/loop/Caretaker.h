#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

/// Makes the daily backup, and leaves the traces from which a crash or days of rest become notices.
class Caretaker : public QObject
{
public:
    explicit Caretaker(LoopContext& context);

    // These three belong within a turn's transaction.
    void noteStart();
    void review();
    void noteStop();

    /// Starts today's backup, unless that has been done.
    void backUp();
    bool isBackingUp() const { return m_backingUp; }

private:
    LoopContext& m_context;
    Duration m_attendAt{};
    QDate m_backedUpOn;
    bool m_backingUp = false;
    std::optional<Result<void>> m_backup;
};

} // namespace pulldesk
