#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

/// Its columns are those of LogColumn.
class LogModel : public PagedModel<RecordId, RecordDetail>
{
    Q_OBJECT

public:
    LogModel(Backend& backend, QWidget* shownIn);

    const RecordFilter& filter() const { return m_filter; }
    void setFilter(const RecordFilter& filter);
    void sort(int column, Qt::SortOrder order) override;

protected:
    CellView cell(const RecordDetail& record, int column) const override;

private:
    void ask();

    RecordFilter m_filter;
    Order<RecordKey> m_order;
};

} // namespace pulldesk::ui
