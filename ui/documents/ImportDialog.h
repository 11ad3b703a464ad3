#pragma once

#include "ui/common/CellModel.h"
#include "ui/common/FormDialog.h"
#include "ui/common/ScheduleEditor.h"
#include "ui/common/Workspace.h"
#include "ui/documents/ColumnMapping.h"

class QMimeData;
class QPlainTextEdit;

namespace pulldesk::ui {

struct ImportSource
{
    QString name;
    QList<Sheet> sheets;
    QString path; ///< Of a text file, which can be read again in another encoding.
};

/// Previews a register, lets the person correct its columns, and imports it.
class ImportDialog : public FormDialog
{
    Q_OBJECT

public:
    ImportDialog(Workspace& workspace, QWidget* parent, const ImportSource& source, const Choices& choices,
                 const DocumentChange& defaults);

private:
    Result<DocumentChange> defaults() const;
    void askPreview();
    void readAs(const QString& encoding);
    void runImport();

    Workspace& m_workspace;
    ImportSource m_source;
    ColumnMapping* m_mapping;
    CellModel* m_model;
    QLabel* m_summary;
    QPlainTextEdit* m_notes;
    QComboBox* m_project;
    QComboBox* m_type;
    QComboBox* m_account;
    ScheduleEditor* m_schedule;
    /// Once a preview is shown, the mapping has what was remembered.
    ImportCommands::Memory m_memory = ImportCommands::Memory::Use;
    /// Counts the previews asked for, so that one that is overtaken need not be made.
    std::shared_ptr<std::atomic<int>> m_question = std::make_shared<std::atomic<int>>(0);
};

// These read on another thread, and open the dialog or say what is wrong.
void askToImportRegister(Workspace& workspace, QWidget* parent);
void importRegisterFile(Workspace& workspace, QWidget* parent, const QString& path);
void importPastedRows(Workspace& workspace, QWidget* parent, const QString& text, const DocumentChange& defaults = {});

/// A register, links or rows.
void importDropped(Workspace& workspace, QWidget* parent, const QMimeData& dropped);
bool mayBeRegister(const QString& path);

/// Says what was added, and offers to pull it.
void announceImport(Workspace& workspace, const ImportReport& report);

} // namespace pulldesk::ui
