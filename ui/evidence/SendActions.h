#pragma once

#include "core/engine/evidence/Transmittal.h"
#include "ui/evidence/ExportActions.h"

namespace pulldesk::ui {

class RowTable;

struct SendTarget
{
    Selection selection;
    qsizetype count = 0;
    QString title; ///< For the cover list and the zip's name.
};

/// Hands stored files to other programs: opens, copies, drags or zips them. None is handed on that is not what was
/// stored.
class SendActions : public QObject
{
    Q_OBJECT

public:
    /// The table's rows can then be dragged.
    SendActions(Workspace& workspace, RowTable* table);

    void setTarget(const SendTarget& target);
    QAction* openAction() const { return m_open; }
    QAction* copyAction() const { return m_copy; }
    QAction* zipAction() const { return m_zip; }

private:
    void withFiles(const std::function<void(const Outgoing&)>& use);
    void open();
    void copy();
    void drag();
    void zip();
    void announce(const QString& sentence, const Outgoing& outgoing, Toast toast = {});

    Workspace& m_workspace;
    RowTable* m_table;
    SendTarget m_target;
    QAction* m_open;
    QAction* m_copy;
    QAction* m_zip;
};

} // namespace pulldesk::ui
