#pragma once

#include "ui/arrivals/RevisionsPage.h"
#include "ui/common/DayField.h"
#include "ui/common/Visits.h"

namespace pulldesk::ui {

/// What came in, new or revised, since the last visit or a day.
class ArrivalsPage : public RevisionsPage
{
    Q_OBJECT

public:
    explicit ArrivalsPage(Workspace& workspace);

    void showSinceLastVisit();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum Span { LastVisit, Yesterday, Week, Day };

    void showSpan();

    Visits m_visits;
    std::optional<Instant> m_lastVisit;
    QButtonGroup* m_spans;
    DayField* m_day;
};

} // namespace pulldesk::ui
