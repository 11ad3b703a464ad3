#include "ui/common/ColumnChoice.h"

#include "ui/common/RowTable.h"
#include "ui/common/Widgets.h"

#include <QHeaderView>
#include <QSettings>
#include <QToolButton>

namespace pulldesk::ui {

ColumnChoice::ColumnChoice(RowTable* table, QSettings& preferences)
    : QMenu(tr("&Columns"), table)
    , m_table(table)
    , m_preferences(preferences)
{
    setIcon(themedIcon("columns"));
    QList<int> usual;
    for (int column = 0; column < table->columns().size(); ++column) {
        QAction* action = addAction(table->columns().at(column).title);
        action->setCheckable(true);
        connect(action, &QAction::triggered, this, [this, column](bool shown) { toggle(column, shown); });
        if (!table->columns().at(column).isOptional)
            usual << column;
    }
    table->horizontalHeader()->setContextMenuPolicy(Qt::ActionsContextMenu);
    table->horizontalHeader()->addActions(actions());
    rememberAs(table->objectName(), usual);
}

void ColumnChoice::rememberAs(const QString& name, const QList<int>& usual)
{
    m_key = name + "/shown"_L1;
    QList<int> chosen;
    for (const QString& column : m_preferences.value(m_key).toStringList()) {
        if (column.toUInt() < actions().size())
            chosen << column.toInt();
    }
    apply(chosen.isEmpty() ? usual : chosen);
}

QWidget* ColumnChoice::makeButton()
{
    return menuButton("columns", "columns", tr("Columns"), actions());
}

void ColumnChoice::toggle(int column, bool shown)
{
    QList<int> columns = m_table->shownColumns();
    if (shown)
        columns << column;
    else if (columns.size() > 1)
        columns.removeOne(column);
    apply(columns);

    QStringList saved;
    for (const int each : std::as_const(columns))
        saved << QString::number(each);
    m_preferences.setValue(m_key, saved);
}

void ColumnChoice::apply(const QList<int>& columns)
{
    m_table->showColumns(columns);
    for (int column = 0; column < actions().size(); ++column)
        actions().at(column)->setChecked(columns.contains(column));
}

} // namespace pulldesk::ui
