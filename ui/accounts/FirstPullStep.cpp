#include "ui/accounts/FirstPullStep.h"

#include "core/engine/account/AccountSetup.h"
#include "ui/common/RowTable.h"

#include <QHideEvent>

namespace pulldesk::ui {
namespace {

// Each costs calls of the vendor's quota, which the pull itself needs.
constexpr qsizetype mostListsPreviewed = 14;

CellView previewCell(const Result<Preview>& preview)
{
    if (!preview)
        return {Tr::tr("The list cannot be read"), preview.error().message, "error", Tone::Bad};
    if (preview->files.isEmpty() && preview->complete)
        return {Tr::tr("No files"), Tr::tr("That can also mean no access"), "warning", Tone::Warning};
    QStringList names;
    for (const ListedFile& file : preview->files.mid(0, 4))
        names << singleLine(file.fileName);
    const QString count = counted(preview->files.size(), Tr::tr("%1 file"), Tr::tr("%1 files"));
    return {preview->complete ? count : Tr::tr("%1 so far; the list goes on").arg(count), names.join(u", "), "check",
            Tone::Good};
}

} // namespace

FirstPullStep::FirstPullStep(Workspace& workspace, AccountDraft& draft)
    : WizardStep(workspace, draft)
    , m_schedule(new ScheduleEditor(workspace.backend().clock(), draft.schedule))
    , m_model(new CellModel({{tr("Type and project"), 2}, {tr("The first pull will fetch"), 3}}, this))
{
    auto* table = new RowTable(m_model, workspace.preferences(), "firstPull", tr("What the first pull will fetch"));
    setRole(table, "framed");
    QVBoxLayout* layout = column({m_schedule, table}, 12);
    layout->setStretch(1, 1);
    setLayout(layout);
}

QString FirstPullStep::explanation() const
{
    return tr("The first pull starts when you finish. Later ones fetch only what has changed.");
}

void FirstPullStep::enter()
{
    QList<ListingScope> scopes;
    m_rows.clear();
    for (const VendorProject& project : std::as_const(draft().chosen)) {
        for (const DocumentType type : draft().rules.keys()) {
            const bool previewed = scopes.size() < mostListsPreviewed;
            if (previewed)
                scopes << ListingScope{.projectId = project.id,
                                       .type = type,
                                       .rule = draft().rules[type],
                                       .startedAt = workspace().backend().now()};
            m_rows << CellRow{m_rows.size(),
                              {{folderName(type), singleLine(project.name)},
                               {previewed ? tr("Looking…") : tr("Not previewed, to spare the vendor's quota"),
                                {},
                                "clock",
                                Tone::Muted}}};
        }
    }
    m_model->setRows(m_rows);
    m_schedule->setFocus();
    m_work = std::make_unique<QObject>();
    const auto show = [this](qsizetype index, const Result<Preview>& preview) {
        m_rows[index].cells.last() = previewCell(preview);
        m_model->setRows(m_rows);
    };
    workspace().accountSetup().preview(draft().account, scopes, m_work.get(), show);
}

void FirstPullStep::hideEvent(QHideEvent* event)
{
    if (!event->spontaneous())
        m_work.reset();
    WizardStep::hideEvent(event);
}

void FirstPullStep::commit()
{
    const auto schedule = m_schedule->schedule();
    if (!schedule)
        return emit refused(schedule.error().message);
    draft().schedule = *schedule;
    const auto watchAll = [draft = draft()](Desk& desk) {
        return desk.together([&]() -> Result<QList<DocumentId>> {
            QList<DocumentId> lists;
            for (const VendorProject& project : draft.chosen) {
                const WatchRequest request{draft.account.id, project, draft.rules, draft.schedule};
                const auto watch =
                    draft.replacesTypes ? desk.watches.save(request, true) : desk.watches.extend(request);
                if (!watch)
                    return watch.error();
                for (const Watch::Type& type : watch->types)
                    lists << type.listing;
            }
            return desk.queue.pull(lists);
        });
    };
    run(watchAll, [this](const QList<DocumentId>& lists) {
        workspace().followPulls(lists);
        emit completed();
    });
}

} // namespace pulldesk::ui
