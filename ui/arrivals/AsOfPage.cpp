#include "ui/arrivals/AsOfPage.h"

#include "core/domain/PastTime.h"
#include "ui/arrivals/RevisionModel.h"
#include "ui/common/DayField.h"
#include "ui/common/RowTable.h"

namespace pulldesk::ui {

AsOfPage::AsOfPage(Workspace& workspace)
    : RevisionsPage(workspace, "held", tr("As of"))
{
    auto* day = new DayField("asOf", tr("Held at the end of"), backend().today());
    QLabel* label = makeLabel(tr("What the archive held at the end of"));
    label->setWordWrap(false);
    timeControls()->addWidget(label);
    timeControls()->addWidget(day);
    table()->enableSorting(RevisionModel::Project, Qt::AscendingOrder);
    setFocusProxy(day);

    connect(day, &DayField::dayChanged, this, &AsOfPage::showDay);
    showDay(day->day());
}

void AsOfPage::showDay(QDate day)
{
    if (!day.isValid())
        return showNoTime();
    showTime({.asOf = edgeOf(day, DayEdge::End, backend().clock().zone())}, tr("Held on %1").arg(formatDate(day)),
             tr("Nothing had been stored by %1").arg(formatDate(day)));
}

} // namespace pulldesk::ui
