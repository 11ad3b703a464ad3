#pragma once

#include "core/domain/Time.h"
#include "ui/common/Theme.h"

#include <QStyledItemDelegate>

namespace pulldesk::ui {

/// What one cell of a table shows.
struct CellView
{
    static constexpr int role = Qt::UserRole;

    QString text;
    QString detail; ///< A second, quieter line.
    const char* icon = nullptr;
    Tone tone = Tone::Plain;        ///< Of the icon, or else of the bar.
    std::optional<double> progress; ///< From 0 to 1: a bar in place of the first line.
    Qt::TextElideMode elide = Qt::ElideRight;
    Qt::Alignment alignment = Qt::AlignLeft;
    bool strong = false;

    /// What a model answers for `role`: the text, a safe tool tip, words for a screen reader, or this view.
    QVariant data(int role) const;
};

/// A quiet dash where there is no text.
CellView textOrDash(const QString& text, const QString& detail = {});

/// The local time, and the day below it.
CellView timeCell(Instant time, Instant now);

/// Paints the CellView of an index.
class CellDelegate : public QStyledItemDelegate
{
    Q_OBJECT

public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace pulldesk::ui
