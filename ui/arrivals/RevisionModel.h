#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

class RevisionModel : public PagedModel<RevisionId, RevisionRow>
{
    Q_OBJECT

public:
    enum Column { Number, Title, Project, Type, Label, IssuedOn, Received, Kind, Today, Source };

    RevisionModel(Backend& backend, QWidget* shownIn);

    void setFilter(const RevisionFilter& filter);
    void sort(int column, Qt::SortOrder order) override;

protected:
    CellView cell(const RevisionRow& row, int column) const override;

private:
    void ask();

    std::optional<RevisionFilter> m_filter;
    Order<RevisionKey> m_order;
};

} // namespace pulldesk::ui
