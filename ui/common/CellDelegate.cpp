#include "ui/common/CellDelegate.h"

#include "ui/common/Widgets.h"

#include <QApplication>
#include <QPainter>

namespace pulldesk::ui {
namespace {

constexpr int cellPadding = 8;
constexpr int cellIconSide = 16;
constexpr int barHeight = 6;

void paintBar(QPainter* painter, const QRect& line, double progress, Tone tone)
{
    QRectF bar(line.left(), line.center().y() - barHeight / 2.0 + 1, line.width(), barHeight);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(borderColor());
    painter->drawRoundedRect(bar, barHeight / 2.0, barHeight / 2.0);
    bar.setWidth(bar.width() * std::clamp(progress, 0.0, 1.0));
    painter->setBrush(colorOf(tone));
    painter->drawRoundedRect(bar, barHeight / 2.0, barHeight / 2.0);
}

} // namespace

QVariant CellView::data(int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return text;
    case Qt::ToolTipRole:
        return plainTip((text + u'\n' + detail).trimmed());
    case Qt::AccessibleTextRole:
        return detail.isEmpty() ? text : text + ", "_L1 + detail;
    case CellView::role:
        return QVariant::fromValue(*this);
    default:
        return {};
    }
}

CellView textOrDash(const QString& text, const QString& detail)
{
    return text.isEmpty() && detail.isEmpty() ? CellView{.text = u"–"_s, .tone = Tone::Muted} : CellView{text, detail};
}

CellView timeCell(Instant time, Instant now)
{
    const QDateTime local = toDateTime(time).toLocalTime();
    const bool thisYear = local.date().year() == toDateTime(now).toLocalTime().date().year();
    return {local.toString(u"HH:mm:ss"), QLocale().toString(local, thisYear ? u"d MMM"_s : u"d MMM yy"_s)};
}

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto cell = index.data(CellView::role).value<CellView>();
    QStyleOptionViewItem background = option;
    background.state &= ~QStyle::State_HasFocus;
    (option.widget ? option.widget->style() : QApplication::style())
        ->drawControl(QStyle::CE_ItemViewItem, &background, painter, option.widget);

    painter->save();
    QRect area = option.rect.adjusted(cellPadding, 0, -cellPadding, 0);
    if (cell.icon) {
        themedIcon(cell.icon, cell.tone).paint(painter, QRect(area.left(), area.top(), cellIconSide, area.height()));
        area.setLeft(area.left() + cellIconSide + cellPadding);
    }
    const int lineHeight = option.fontMetrics.height() + 1;
    const int lines = cell.detail.isEmpty() ? 1 : 2;
    QRect line(area.left(), area.top() + (area.height() - lines * lineHeight) / 2, area.width(), lineHeight);
    const auto write = [&](const QString& text, Tone tone, bool strong) {
        QFont font = option.font;
        font.setWeight(strong ? QFont::DemiBold : font.weight());
        painter->setFont(font);
        painter->setPen(colorOf(tone));
        painter->drawText(line, int(cell.alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                          QFontMetrics(font).elidedText(text, cell.elide, line.width()));
    };
    if (cell.progress)
        paintBar(painter, line, *cell.progress, cell.tone);
    else
        write(cell.text, cell.tone == Tone::Muted ? Tone::Muted : Tone::Plain, cell.strong);
    line.translate(0, lineHeight);
    write(cell.detail, Tone::Muted, false);
    painter->restore();
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const auto cell = index.data(CellView::role).value<CellView>();
    const QFontMetrics& metrics = option.fontMetrics;
    const int width = std::max(metrics.horizontalAdvance(cell.text), metrics.horizontalAdvance(cell.detail));
    return {width + (cell.icon ? cellIconSide + cellPadding : 0) + 2 * cellPadding + 2,
            metrics.height() * (cell.detail.isEmpty() ? 1 : 2) + 14};
}

} // namespace pulldesk::ui
