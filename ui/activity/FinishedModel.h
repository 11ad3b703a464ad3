#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

/// The latest pulls that have ended, and how.
class FinishedModel : public PagedModel<AttemptId, FinishedPull>
{
    Q_OBJECT

public:
    enum Column { Name, Project, Result, Details, EndedAt };

    FinishedModel(Backend& backend, QWidget* shownIn);

    void showUnchanged(bool shown);

protected:
    CellView cell(const FinishedPull& pull, int column) const override;
};

} // namespace pulldesk::ui
