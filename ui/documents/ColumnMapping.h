#pragma once

#include "core/engine/desk/ImportCommands.h"
#include "ui/common/Widgets.h"

class QCheckBox;

namespace pulldesk::ui {

/// Shows which sheets and columns of a register were read, and lets a person choose others.
class ColumnMapping : public QWidget
{
    Q_OBJECT

public:
    ColumnMapping();

    void showReading(const QList<SheetReading>& sheets, const ReadingChoices& choices);
    const ReadingChoices& chosen() const { return m_choices; }
    /// For one more choice of the same look.
    void addChoice(QComboBox* combo);

signals:
    void changed();

private:
    void showSheets(const QList<SheetReading>& sheets);
    void chooseSheets();

    ReadingChoices m_choices;
    QGridLayout* m_sheetGrid;
    QGridLayout* m_grid;
    QList<std::pair<QString, QCheckBox*>> m_sheets;
    QMap<Field, QComboBox*> m_columns;
    QComboBox* m_dateOrder;
};

} // namespace pulldesk::ui
