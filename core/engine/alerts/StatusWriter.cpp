#include "core/engine/alerts/StatusWriter.h"

#include "core/engine/Log.h"
#include "core/engine/alerts/StatusPage.h"

namespace pulldesk {

StatusWriter::StatusWriter(LoopContext& context, const ArchiveMonitor& archive)
    : m_context(context)
    , m_archive(archive)
    , m_timer(context.clock.makeTimer(context.wake))
    // A single command has mostly ended before that gap has, and writes the page then.
    , m_writtenAt(context.clock.uptime() - (context.duty == Duty::Everything ? gapAtRest : 0s))
{
}

void StatusWriter::dispatch(Pace pace)
{
    m_isBehind |= pace == Pace::Busy;
    if (m_isWriting || m_hasWrittenLast || !m_archive.wasSound())
        return;
    const Duration gap = pace == Pace::Busy ? gapWhileBusy : m_isBehind ? gapAtRest : StatusPage::longestAge - 5min;
    const Duration wait = m_writtenAt + gap - m_context.clock.uptime();
    if (pace == Pace::Ending || wait <= 0ms)
        write(pace == Pace::Ending);
    else if (pace == Pace::AtRest)
        m_timer->start(wait);
}

void StatusWriter::write(bool isLast)
{
    m_isWriting = true;
    m_isBehind = false;
    m_hasWrittenLast = isLast;
    const StatusPage page{m_context.folder, m_context.archive, m_context.now(), m_context.clock.zone(), isLast};
    m_context.workers.run([page] { return page.write(); }, this,
                          [this](const Result<void>& written) {
                              const QString problem = written ? QString() : written.error().message;
                              if (std::exchange(m_problem, problem) != problem && !written)
                                  qCWarning(lcEngine).noquote() << "The status page cannot be written." << problem;
                              m_isWriting = false;
                              m_writtenAt = m_context.clock.uptime();
                              m_context.wake();
                          });
}

} // namespace pulldesk
