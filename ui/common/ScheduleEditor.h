#pragma once

#include "core/domain/Clock.h"
#include "core/domain/Schedule.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

/// Edits a schedule, and shows its next three runs.
class ScheduleEditor : public QWidget
{
    Q_OBJECT

public:
    explicit ScheduleEditor(const Clock& clock, const Schedule& schedule = {});

    Result<Schedule> schedule() const;
    void setSchedule(const Schedule& schedule);

signals:
    void changed();

private:
    void showPreview();
    void showNextRuns();

    const Clock& m_clock;
    QComboBox* m_kind;
    QLabel* m_lead; ///< Of the interval or the times.
    QLineEdit* m_interval;
    QLineEdit* m_times;
    QWidget* m_dayRow;
    QList<QToolButton*> m_days;
    QLabel* m_preview;
};

} // namespace pulldesk::ui
