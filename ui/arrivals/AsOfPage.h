#pragma once

#include "ui/arrivals/RevisionsPage.h"

namespace pulldesk::ui {

/// The set that was held at the end of a day.
class AsOfPage : public RevisionsPage
{
    Q_OBJECT

public:
    explicit AsOfPage(Workspace& workspace);

private:
    void showDay(QDate day);
};

} // namespace pulldesk::ui
