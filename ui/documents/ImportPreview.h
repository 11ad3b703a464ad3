#pragma once

#include "core/engine/desk/ImportCommands.h"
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
    static ImportPreview of(const Reading& reading, const ImportReport& report);
};

} // namespace pulldesk::ui
