#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

IdModel::IdModel(QList<ColumnSpec> columns, QObject* parent)
    : QAbstractTableModel(parent)
    , m_columns(std::move(columns))
{
}

int IdModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_ids.size());
}

int IdModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant IdModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_columns.size())
        return {};
    if (role == Qt::TextAlignmentRole)
        return int(m_columns[section].alignment | Qt::AlignVCenter);
    return role == Qt::DisplayRole ? m_columns[section].title : QVariant();
}

Qt::ItemFlags IdModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

// Rows come and go at the end only. Exact moves would cost a persistent index for each of many selected rows.
void IdModel::replaceIds(const QList<qint64>& ids)
{
    if (ids != m_ids) {
        emit idsAboutToChange();
        if (const int before = rowCount(), after = int(ids.size()); after > before) {
            beginInsertRows({}, before, after - 1);
            m_ids += ids.mid(before);
            endInsertRows();
        } else if (after < before) {
            beginRemoveRows({}, after, before - 1);
            m_ids.resize(after);
            endRemoveRows();
        }
        m_ids = ids;
        emit idsChanged();
    }
}

void IdModel::showNothing()
{
    m_extent = Extent::Whole;
    m_loaded = false;
    replaceIds({});
    emit refreshed();
}

void IdModel::setIds(const QList<qint64>& ids, Extent extent)
{
    m_extent = extent;
    m_loaded = true;
    replaceIds(ids);
    repaintAll();
    if (isPartial())
        emit started();
    else
        emit refreshed();
}

void IdModel::repaintAll()
{
    if (!m_ids.isEmpty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

} // namespace pulldesk::ui
