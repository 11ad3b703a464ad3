#include "ui/common/CellModel.h"

namespace pulldesk::ui {

void CellModel::setRows(const QList<CellRow>& rows)
{
    QList<qint64> ids;
    m_cells.clear();
    for (const CellRow& row : rows) {
        ids << row.id;
        m_cells.insert(row.id, row.cells);
    }
    setIds(ids);
}

QVariant CellModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? m_cells.value(ids().at(index.row())).value(index.column()).data(role) : QVariant();
}

void CellModel::readTexts(const QList<qint64>& ids, const std::function<void(const Texts&)>& done)
{
    Texts texts;
    for (const qint64 id : ids) {
        QStringList& cells = texts.emplace_back();
        for (const CellView& cell : m_cells.value(id))
            cells << cell.text;
    }
    done(texts);
}

} // namespace pulldesk::ui
