#include "ui/activity/FinishedModel.h"

#include "core/domain/Cause.h"
#include "core/engine/evidence/Transmittal.h"
#include "ui/common/Choices.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {
namespace {

CellView outcomeCell(const Attempt& attempt)
{
    const QString text = displayName(attempt.outcome);
    switch (attempt.outcome) {
    case Outcome::Stored:
        return {.text = text, .icon = "pull", .tone = Tone::Accent, .strong = true};
    case Outcome::Failed:
        return {.text = text, .icon = "error", .tone = Tone::Bad, .strong = true};
    case Outcome::Cancelled:
        return {text, {}, "cancel", Tone::Muted};
    default:
        return {text, {}, "check", Tone::Good};
    }
}

QString describeEnding(const FinishedPull& pull)
{
    const Attempt& attempt = pull.attempt;
    const bool hasFailed = attempt.outcome == Outcome::Failed && attempt.errorCode;
    QStringList parts{hasFailed ? causeOf(*attempt.errorCode, Obstacle::None).title : QString(),
                      pull.stored ? u"%1: %2"_s.arg(displayName(pull.stored->revision), describeNews(*pull.stored))
                                  : QString(),
                      attempt.outcome == Outcome::Stored && attempt.bytes > 0 ? describeSize(attempt.bytes) : QString(),
                      attempt.number > 1 ? Tr::tr("at attempt %1").arg(attempt.number) : QString(), attempt.message};
    parts.removeAll(QString());
    return parts.join(u" · ");
}

} // namespace

FinishedModel::FinishedModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Document"), 320},
                  {tr("Project"), 190},
                  {tr("Outcome"), 130},
                  {tr("Details"), 480},
                  {tr("Ended"), 130, Qt::AlignLeft, true}},
                 {[](Desk& desk, const QList<AttemptId>& ids) { return desk.queries.finishedRows(ids); },
                  [](const FinishedPull& pull) { return pull.attempt.id; }})
{
    showUnchanged(true);
}

void FinishedModel::showUnchanged(bool shown)
{
    follow([shown](Desk& desk) { return desk.queries.finishedIds(shown); });
}

CellView FinishedModel::cell(const FinishedPull& pull, int column) const
{
    const Attempt& attempt = pull.attempt;
    switch (Column(column)) {
    case Name:
        return {pull.document.name()};
    case Project:
        return {projectName(pull.document.project)};
    case Result:
        return outcomeCell(attempt);
    case Details:
        return textOrDash(describeEnding(pull));
    case EndedAt:
        return {describeTime(attempt.startedAt + attempt.duration, now())};
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
