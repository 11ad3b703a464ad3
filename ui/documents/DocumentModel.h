#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

class DocumentModel : public PagedModel<DocumentId, DocumentRow>
{
    Q_OBJECT

public:
    enum Column { Name, CurrentRevision, State, IssuerStatus, Type, LastCheck };

    DocumentModel(Backend& backend, QWidget* shownIn);

    const DocumentFilter& filter() const { return m_filter; }
    void setFilter(const DocumentFilter& filter);
    void sort(int column, Qt::SortOrder order) override;

protected:
    CellView cell(const DocumentRow& row, int column) const override;

private:
    void ask();

    DocumentFilter m_filter;
    Order<DocumentKey> m_order;
};

} // namespace pulldesk::ui
