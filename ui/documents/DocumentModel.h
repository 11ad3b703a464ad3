#pragma once

#include "ui/common/PagedModel.h"

namespace pulldesk::ui {

class DocumentModel : public PagedModel<DocumentId, DocumentRow>
{
    Q_OBJECT

public:
    enum Column { Number, Title, CurrentRevision, State, Project, Received, IssuerStatus, Type, Source, LastCheck };

    /// It is empty until it is given a filter or an order.
    DocumentModel(Backend& backend, QWidget* shownIn);

    const DocumentFilter& filter() const { return m_filter; }
    void setFilter(const DocumentFilter& filter);
    void sort(int column, Qt::SortOrder order) override;
    /// Only the best few, the best first.
    void showMatches(const QString& text, qsizetype most);

protected:
    CellView cell(const DocumentRow& row, int column) const override;

private:
    void ask();

    DocumentFilter m_filter;
    Order<DocumentKey> m_order;
};

} // namespace pulldesk::ui
