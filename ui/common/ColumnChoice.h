#pragma once

#include <QMenu>

class QSettings;

namespace pulldesk::ui {

class RowTable;

/// The menu that shows and hides a table's columns, also on its header. The choice is remembered.
class ColumnChoice : public QMenu
{
    Q_OBJECT

public:
    /// It starts with all but the optional columns, under the table's name.
    ColumnChoice(RowTable* table, QSettings& preferences);

    /// For a table that has a choice for each of its subjects. `usual` holds until a person chooses.
    void rememberAs(const QString& name, const QList<int>& usual);
    QWidget* makeButton();

private:
    void toggle(int column, bool shown);
    void apply(const QList<int>& columns);

    RowTable* m_table;
    QSettings& m_preferences;
    QString m_key;
};

} // namespace pulldesk::ui
