#pragma once

#include "ui/accounts/WizardStep.h"
#include "ui/common/CellModel.h"
#include "ui/common/ScheduleEditor.h"

namespace pulldesk::ui {

/// The schedule, and a look at what the first pull will fetch. Finishing saves the watches and starts that pull.
class FirstPullStep : public WizardStep
{
    Q_OBJECT

public:
    FirstPullStep(Workspace& workspace, AccountDraft& draft);

    QString title() const override { return tr("Schedule"); }
    QString explanation() const override;
    void enter() override;
    void commit() override;

protected:
    void hideEvent(QHideEvent* event) override;

private:
    ScheduleEditor* m_schedule;
    CellModel* m_model;
    QList<CellRow> m_rows;
    std::unique_ptr<QObject> m_work;
};

} // namespace pulldesk::ui
