#include "ui/shell/StatusLine.h"

namespace pulldesk::ui {

bool isPaused(const Status& status)
{
    return std::ranges::count(status.holds, HoldCause::Paused, &Hold::cause) > 0;
}

QString describeQueue(const Status& status)
{
    QStringList parts;
    if (isPaused(status))
        parts << Tr::tr("Paused");
    if (status.running > status.storing)
        parts << Tr::tr("%L1 pulling").arg(status.running - status.storing);
    if (status.storing > 0)
        parts << Tr::tr("%L1 storing").arg(status.storing);
    if (status.queued > 0)
        parts << Tr::tr("%L1 queued").arg(status.queued);
    if (status.waiting > 0)
        parts << Tr::tr("%L1 waiting").arg(status.waiting);
    if (const qsizetype holds = status.holds.size() - int(isPaused(status)); holds > 0)
        parts << counted(holds, Tr::tr("%1 hold"), Tr::tr("%1 holds"));
    return parts.isEmpty() ? Tr::tr("Idle") : parts.join(u" · ");
}

StatusLine::StatusLine(Backend& backend)
    : m_backend(backend)
    , m_queue(makeLabel({}, TextStyle::Body, "queue"))
    , m_speed(makeLabel({}, TextStyle::Muted))
    , m_next(makeLabel({}, TextStyle::Muted, "nextCheck"))
{
    setSizeGripEnabled(false);
    for (QLabel* label : {m_queue, m_speed, m_next})
        label->setWordWrap(false);
    addPermanentWidget(m_queue);
    addPermanentWidget(m_speed, 1);
    addPermanentWidget(m_next);
    // The last status says nothing of now, while the records cannot be read.
    connect(&backend, &Backend::troubleChanged, this, [this](const QString& trouble) {
        for (QLabel* label : {m_queue, m_speed, m_next})
            label->setVisible(trouble.isEmpty());
    });
    connect(&backend, &Backend::progressed, this, [this](const QList<TransferProgress>& transfers) {
        qint64 speed = 0;
        for (const TransferProgress& transfer : transfers)
            speed += transfer.bytesPerSecond;
        m_speed->setText(speed > 0 ? tr("%1/s").arg(describeSize(speed)) : QString());
    });
}

void StatusLine::setStatus(const Status& status)
{
    const Instant now = m_backend.now();
    const QString next = status.nextRunAt ? tr("Next check %1").arg(describeTime(std::max(now, *status.nextRunAt), now))
                                          : tr("Nothing is scheduled");
    m_queue->setText(describeQueue(status));
    m_next->setText(m_backend.isInTeam()     ? describePuller(status.puller) + u" · "_s + next
                    : m_backend.runsEngine() ? next
                                             : tr("Another Pulldesk on this computer does the pulling · %1").arg(next));
}

} // namespace pulldesk::ui
