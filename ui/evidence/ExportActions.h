#pragma once

#include "core/engine/evidence/Exports.h"
#include "ui/common/Workspace.h"

// Each of these asks for a file, and writes the rows that `query` gives then.

namespace pulldesk::ui {

template<typename IdType>
using IdQuery = std::function<QList<IdType>(Desk&)>;

using WriteExport = std::function<Result<ExportReport>(Desk&, const QString& path)>;

/// `name` is the one that is proposed for the file.
void askToExport(Workspace& workspace, QWidget* parent, const QString& name, const WriteExport& write);
void askToExportRegister(Workspace& workspace, QWidget* parent, const IdQuery<DocumentId>& query);
void askToExportHistory(Workspace& workspace, QWidget* parent, const IdQuery<DocumentId>& query);
void askToExportDeadLetters(Workspace& workspace, QWidget* parent, const IdQuery<DeadLetterId>& query);

/// "Register 2026-03-02", for a file or folder that is written today.
QString datedName(const QString& name, Instant now);
/// Says that `path` was written, and offers to open it.
void announceWritten(Workspace& workspace, const QString& text, const QString& path);

} // namespace pulldesk::ui
