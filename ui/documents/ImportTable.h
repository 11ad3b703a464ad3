#pragma once

#include "ui/common/CellModel.h"
#include "ui/common/RowTable.h"

namespace pulldesk::ui {

/// The rows of a register and what becomes of each. A cell that is never to be elided wraps, and its row grows.
class ImportTable : public RowTable
{
    Q_OBJECT

public:
    ImportTable(CellModel* model, QSettings& preferences, const char* name, const QString& accessibleName);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitRowsInSight();
};

} // namespace pulldesk::ui
