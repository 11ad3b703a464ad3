#pragma once

#include "core/engine/evidence/RowsToCheck.h"
#include "ui/common/CellModel.h"

namespace pulldesk::ui {

/// What an import would do, in words.
struct ImportPreview
{
    QList<SheetReading> sheets;
    ReadingChoices choices;
    QString question;
    QString notes; ///< What was ignored, and what else a person should know.
    QString summary;
    QList<CellRow> rows; ///< Every row that is skipped, doubtful or changed, and then the first of the new ones.
    bool canImport = false;

    static QList<ColumnSpec> columns();
    static QList<CellRow> linesOf(const QList<RowToCheck>& toCheck);
    static ImportPreview of(const Reading& reading, const ImportReport& report);
};

} // namespace pulldesk::ui
