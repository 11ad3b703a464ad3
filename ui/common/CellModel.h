#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

struct CellRow
{
    qint64 id = 0; ///< The same for the same thing, so that a view keeps its selection.
    QList<CellView> cells;
};

/// A table that is small enough to be given whole.
class CellModel : public IdModel
{
    Q_OBJECT

public:
    using IdModel::IdModel;

    void setRows(const QList<CellRow>& rows);
    QVariant data(const QModelIndex& index, int role) const override;
    void readTexts(const QList<qint64>& ids, const std::function<void(const Texts&)>& done) override;

private:
    QHash<qint64, QList<CellView>> m_cells;
};

} // namespace pulldesk::ui
