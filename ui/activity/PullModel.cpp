#include "ui/activity/PullModel.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {

PullModel::PullModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Document"), 30},
                  {tr("Type"), 11},
                  {tr("Progress"), 21},
                  {tr("Attempt"), 11},
                  {tr("State"), 29},
                  {tr("Next try"), 9}},
                 {[](Desk& desk, const QList<DocumentId>& ids) { return desk.queries.pullRows(ids); },
                  [](const PullRow& row) { return row.document.id; }})
{
    connect(&backend, &Backend::progressed, this, [this](const QList<TransferProgress>& transfers) {
        m_progress.clear();
        for (const TransferProgress& transfer : transfers)
            m_progress.insert(transfer.document, transfer);
        repaintAll();
    });
    connect(&m_countdown, &QTimer::timeout, this, &PullModel::repaintAll);
    connect(this, &IdModel::refreshed, this, [this] {
        if (rowCount() == 0)
            m_countdown.stop();
        else if (!m_countdown.isActive())
            m_countdown.start(500ms);
    });
    follow([](Desk& desk) { return desk.queries.pullIds(); });
}

CellView PullModel::cell(const PullRow& row, int column) const
{
    switch (Column(column)) {
    case Name:
        return {row.document.name(), projectName(row.document.project)};
    case Type:
        return {displayName(row.document.type)};
    case Progress:
        return progressCell(row);
    case AttemptNumber:
        return {
            tr("attempt %1 of %2").arg(std::min(row.pull.attemptsCharged + 1, row.maxAttempts)).arg(row.maxAttempts)};
    case State:
        return stateCell(row);
    case NextTry:
        return nextTryCell(row);
    }
    Q_UNREACHABLE();
}

CellView PullModel::progressCell(const PullRow& row) const
{
    if (row.pull.state == PullState::Publishing)
        return {.text = tr("Complete"), .detail = tr("Downloaded and checked"), .tone = Tone::Good, .progress = 1};
    const TransferProgress progress = m_progress.value(row.document.id);
    if (row.pull.state != PullState::Running || progress.received == 0)
        return {.text = row.pull.state == PullState::Running ? tr("Waiting for an answer") : u"–"_s,
                .tone = Tone::Muted};

    const QString speed = tr("%1/s").arg(describeSize(progress.bytesPerSecond));
    if (!progress.total || *progress.total == 0)
        return {describeSize(progress.received), speed};
    const double share = double(progress.received) / double(*progress.total);
    return {.text = tr("%1%").arg(int(share * 100)),
            .detail = tr("%1 of %2 · %3").arg(describeSize(progress.received), describeSize(*progress.total), speed),
            .tone = Tone::Accent,
            .progress = share};
}

CellView PullModel::stateCell(const PullRow& row)
{
    const Pull& pull = row.pull;
    if (row.hold)
        return {row.hold->cause == HoldCause::Paused ? tr("Paused") : tr("On hold"), row.hold->reason, "hold",
                Tone::Warning};
    if (pull.state == PullState::Running) {
        const QString doing = pull.probe == Probe::Extra                   ? tr("Probing the host")
                              : row.document.kind == DocumentKind::Listing ? tr("Reading the list")
                                                                           : tr("Pulling");
        return {doing, pull.host.displayName(), "pull", Tone::Accent};
    }
    if (pull.state == PullState::AwaitingList)
        return {tr("Asking the vendor"), tr("Its list tells the latest version"), "clock", Tone::Muted};
    if (pull.state != PullState::Queued && pull.waitReason)
        return {displayName(*pull.waitReason), pull.waitDetail, "clock", Tone::Warning};
    if (pull.state == PullState::Publishing)
        return {tr("Storing"), {}, "check", Tone::Good};
    return {tr("Queued"), tr("Waiting for a free slot"), "clock", Tone::Muted};
}

CellView PullModel::nextTryCell(const PullRow& row) const
{
    const bool waits =
        row.pull.state == PullState::Waiting || (row.pull.state == PullState::Publishing && row.pull.waitReason);
    auto time = waits ? std::optional(row.pull.dueAt) : std::nullopt;
    if (row.hold)
        time = row.hold->until ? std::max(time, row.hold->until) : std::nullopt;
    if (!time)
        return {.text = u"–"_s, .tone = Tone::Muted};
    return {tr("in %1").arg(describeCountdown(*time - now()))};
}

} // namespace pulldesk::ui
