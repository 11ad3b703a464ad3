#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

class DeadLetterModel : public PagedModel<DeadLetterId, DeadLetterRow>
{
    Q_OBJECT

public:
    enum Column { Name, Url, Type, Exception, FollowUp, Attempts, FailedAt, Age };

    DeadLetterModel(Backend& backend, QWidget* shownIn);

    void setFilter(const DeadLetterFilter& filter);
    void sort(int column, Qt::SortOrder order) override;

protected:
    CellView cell(const DeadLetterRow& row, int column) const override;

private:
    void ask();

    DeadLetterFilter m_filter;
    Order<DeadLetterKey> m_order;
};

} // namespace pulldesk::ui
