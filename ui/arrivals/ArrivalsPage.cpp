#include "ui/arrivals/ArrivalsPage.h"

#include "core/domain/PastTime.h"
#include "ui/arrivals/RevisionModel.h"
#include "ui/common/RowTable.h"
#include "ui/evidence/ExportActions.h"

#include <QButtonGroup>

namespace pulldesk::ui {

ArrivalsPage::ArrivalsPage(Workspace& workspace)
    : RevisionsPage(workspace, "arrivals", tr("Arrivals"))
    , m_visits(workspace.preferences())
    , m_lastVisit(m_visits.previous(backend().now()))
    , m_spans(new QButtonGroup(this))
    , m_day(new DayField("since", tr("Since the day"), backend().today()))
{
    timeControls()->addWidget(makeLabel(tr("Since")));
    timeControls()->addWidget(addChoiceButton(m_spans, "sinceLastVisit", tr("Your last visit")));
    timeControls()->addWidget(addChoiceButton(m_spans, "sinceYesterday", tr("Yesterday")));
    timeControls()->addWidget(addChoiceButton(m_spans, "sinceLastWeek", tr("A week ago")));
    timeControls()->addWidget(addChoiceButton(m_spans, "sinceDay", tr("This day:")));
    timeControls()->addWidget(m_day);
    table()->enableSorting(RevisionModel::Received, Qt::DescendingOrder);

    connect(m_spans, &QButtonGroup::idToggled, this, &ArrivalsPage::showSpan);
    connect(&backend(), &Backend::minuteChanged, this, &ArrivalsPage::showSpan);
    connect(m_day, &DayField::dayChanged, this, [this] {
        m_spans->button(Day)->setChecked(true);
        showSpan();
    });
    showSinceLastVisit();
}

void ArrivalsPage::showSinceLastVisit()
{
    m_spans->button(LastVisit)->setChecked(true);
}

void ArrivalsPage::showSpan()
{
    const auto span = Span(m_spans->checkedId());
    if (span == LastVisit && !m_lastVisit)
        return showTime({}, datedName(tr("All arrivals"), backend().now()), tr("Nothing has come in yet"));
    if (span == LastVisit) {
        const QString time =
            toDateTime(*m_lastVisit).toTimeZone(backend().clock().zone()).toString(u"yyyy-MM-dd HH'h'mm");
        return showTime({.since = m_lastVisit}, tr("Arrivals since %1").arg(time), tr("Nothing since your last visit"));
    }
    const QDate day = span == Day ? m_day->day() : backend().today().addDays(span == Yesterday ? -1 : -7);
    if (!day.isValid())
        return showNoTime();
    showTime({.since = edgeOf(day, DayEdge::Start, backend().clock().zone())},
             tr("Arrivals since %1").arg(formatDate(day)), tr("Nothing since %1").arg(formatDate(day)));
}

void ArrivalsPage::showEvent(QShowEvent* event)
{
    RevisionsPage::showEvent(event);
    m_visits.arrive(backend().now());
    m_lastVisit = m_visits.previous(backend().now());
    showSpan();
}

void ArrivalsPage::hideEvent(QHideEvent* event)
{
    RevisionsPage::hideEvent(event);
    m_visits.leave(backend().now());
}

} // namespace pulldesk::ui
