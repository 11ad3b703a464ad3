#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Stores a file that came by mail or on a stick as the document's next revision.
void askToSupplyFile(Workspace& workspace, QWidget* parent, DocumentId document, const QString& path);
/// Gives the stored file another label.
void askToCorrectLabel(Workspace& workspace, QWidget* parent, const DocumentRow& row);
/// Joins two documents, after the person has said which to keep.
void askToMerge(Workspace& workspace, QWidget* parent, const QList<DocumentId>& both);

} // namespace pulldesk::ui
