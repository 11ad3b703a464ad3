#include "ui/documents/ImportTable.h"

#include "ui/common/Widgets.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QTextLayout>

namespace pulldesk::ui {

namespace {

constexpr QMargins roomAroundWrapped(8, 6, 8, 6);

bool wraps(const QModelIndex& index)
{
    return index.data(CellView::role).value<CellView>().elide == Qt::ElideNone;
}

/// Breaks the text into lines for a cell of that width, within a link if it must, and gives the cell's height.
int wrapInCell(QTextLayout& text, int cellWidth)
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    text.setTextOption(option);
    qreal bottom = roomAroundWrapped.top();
    text.beginLayout();
    for (QTextLine line = text.createLine(); line.isValid(); line = text.createLine()) {
        line.setLineWidth(cellWidth - roomAroundWrapped.left() - roomAroundWrapped.right());
        line.setPosition({qreal(roomAroundWrapped.left()), bottom});
        bottom += line.height();
    }
    text.endLayout();
    return qCeil(bottom) + roomAroundWrapped.bottom();
}

class WrappingDelegate final : public CellDelegate
{
public:
    using CellDelegate::CellDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        // With no index, it paints the background alone.
        CellDelegate::paint(painter, option, wraps(index) ? QModelIndex() : index);
        if (!wraps(index))
            return;
        QTextLayout text(index.data().toString(), option.font);
        const int height = wrapInCell(text, option.rect.width());
        painter->save();
        painter->setClipRect(option.rect);
        painter->setPen(colorOf(Tone::Plain));
        text.draw(painter, option.rect.topLeft() + QPoint(0, std::max(0, option.rect.height() - height) / 2));
        painter->restore();
    }
};

} // namespace

ImportTable::ImportTable(CellModel* model, QSettings& preferences, const char* name, const QString& accessibleName)
    : RowTable(model, preferences, name, accessibleName)
{
    setItemDelegate(new WrappingDelegate(this));
    setRole(this, "framed");
    useSingleLines();
    connect(model, &IdModel::refreshed, this, &ImportTable::fitRowsInSight);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &ImportTable::fitRowsInSight);
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &ImportTable::fitRowsInSight);
}

void ImportTable::resizeEvent(QResizeEvent* event)
{
    RowTable::resizeEvent(event);
    fitRowsInSight();
}

// A register can have too many rows to measure them all.
void ImportTable::fitRowsInSight()
{
    const int usual = verticalHeader()->defaultSectionSize();
    const int first = verticalScrollBar()->value();
    const int end = std::min(model()->rowCount(), first + viewport()->height() / usual + 2);
    for (int row = first; row < end; ++row) {
        int height = usual;
        for (int column = 0; column < model()->columnCount(); ++column) {
            if (const QModelIndex index = model()->index(row, column); wraps(index)) {
                QTextLayout text(index.data().toString(), font());
                height = std::max(height, wrapInCell(text, columnWidth(column)));
            }
        }
        setRowHeight(row, height);
    }
}

} // namespace pulldesk::ui
