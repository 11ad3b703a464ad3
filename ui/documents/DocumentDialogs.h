#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Tracks one link, or many pasted together. Rows from a spreadsheet go on to the import dialog.
void askToAddDocuments(Workspace& workspace, QWidget* parent);

/// Tracks a document that has no link yet.
void askToExpectDocument(Workspace& workspace, QWidget* parent);

/// All details of one document.
void askToEditDocument(Workspace& workspace, QWidget* parent, const Document& document);
/// What several documents can have in common.
void askToEditDocuments(Workspace& workspace, QWidget* parent, const QList<DocumentId>& ids);

} // namespace pulldesk::ui
