#pragma once

#include "ui/common/PagedModel.h"

#include <QTableView>

class QSettings;

namespace pulldesk::ui {

/// The view of an IdModel. Its selection and its scroll position stay with their rows while the model changes, its
/// columns share its width and are remembered, and it says what to do when it is empty.
class RowTable : public QTableView
{
    Q_OBJECT

public:
    /// Its object name is `name`, under which its columns are kept.
    RowTable(IdModel* model, QSettings& preferences, const char* name, const QString& accessibleName);

    /// In the order shown.
    const QList<qint64>& selectedIds() const { return m_selected; }
    void select(qint64 id);
    /// Like the End key, it waits until the list is whole.
    void selectAll() override;
    const QList<ColumnSpec>& columns() const { return m_model->columns(); }
    QList<int> shownColumns() const;
    void showColumns(const QList<int>& columns);
    /// Selects the first row after the selection, or else the last before it; for when the selection is dealt with.
    void selectNext();

    /// Down or Enter in `search` goes on to the first row.
    void continueFrom(QWidget* search);
    void enableSorting(int column, Qt::SortOrder order);
    /// For cells that have no second line.
    void useSingleLines();
    void setEmptyState(const char* icon, const QString& title, const QString& advice);

signals:
    void selectedIdsChanged();
    /// By the person, and not by rows going away.
    void selectionDropped();
    /// Of the selected rows, once dragging is enabled.
    void dragRequested();

protected:
    void selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) override;
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void startDrag(Qt::DropActions actions) override;

private:
    void rememberPlace();
    void restorePlace();
    void readSelection();
    void copySelection();
    void shareWidth();
    void noteResizedColumn(int column, int oldWidth, int newWidth);

    IdModel* m_model;
    QSettings& m_preferences;
    QList<double> m_weights;
    QList<qint64> m_selected;
    std::optional<qint64> m_current;
    QList<qint64> m_inSight;
    std::function<void()> m_whenWhole;
    bool m_restoring = false;
    bool m_sharingWidth = false;
    const char* m_emptyIcon = "info";
    QString m_emptyTitle;
    QString m_emptyAdvice;
};

} // namespace pulldesk::ui
