#include "ui/deadletters/GroupModel.h"

#include "core/domain/Cause.h"
#include "ui/common/Choices.h"

#include <QAbstractItemView>
#include <QPainter>

namespace pulldesk::ui {
namespace {

constexpr QMargins groupMargins(12, 8, 12, 8);

QFont remedyFont(QFont font)
{
    font.setPointSizeF(font.pointSizeF() * 0.92);
    return font;
}

} // namespace

void GroupModel::setGroups(Grouping grouping, const QList<DeadLetterGroup>& groups)
{
    const bool regroups = grouping != m_grouping;
    QList<DeadLetterGroup> fresh = groups;
    for (int i = int(m_groups.size()) - 1; i >= 0; --i) {
        const auto same = std::ranges::find(fresh, m_groups[i].key, &DeadLetterGroup::key);
        if (same != fresh.end() && !regroups) {
            m_groups[i] = fresh.takeAt(same - fresh.begin());
            continue;
        }
        beginRemoveRows({}, i + 1, i + 1);
        m_groups.removeAt(i);
        endRemoveRows();
    }
    m_grouping = grouping;
    if (!fresh.isEmpty()) {
        beginInsertRows({}, rowCount(), rowCount() + int(fresh.size()) - 1);
        m_groups += fresh;
        endInsertRows();
    }
    emit dataChanged(index(0), index(rowCount() - 1));
}

DeadLetterFilter GroupModel::narrowed(DeadLetterFilter filter, int row) const
{
    if (row < 1 || row > m_groups.size())
        return filter;
    const QString& key = m_groups[row - 1].key;
    switch (m_grouping) {
    case Grouping::Cause:
        filter.errorCode = ErrorCode::parse(key);
        filter.obstacle = m_groups[row - 1].obstacle();
        filter.findingCode = m_groups[row - 1].findingCode;
        filter.origin = filter.findingCode ? Origin::Finding : Origin::Pull;
        break;
    case Grouping::Project:
        filter.project = key;
        break;
    case Grouping::Account:
        filter.account = key;
        break;
    case Grouping::Type:
        filter.type = fromKey<DocumentType>(key);
        break;
    }
    return filter;
}

int GroupModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_groups.size()) + 1;
}

QString GroupModel::titleOf(const DeadLetterGroup& group) const
{
    switch (m_grouping) {
    case Grouping::Cause:
        return causeOf(group).title;
    case Grouping::Project:
        return projectName(group.key);
    case Grouping::Account:
        return group.key.isEmpty() ? tr("No account") : group.key;
    case Grouping::Type:
        return displayName(fromKey<DocumentType>(group.key).value_or(DocumentType::Other));
    }
    Q_UNREACHABLE();
}

QVariant GroupModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const bool isAll = index.row() == 0;
    DeadLetterGroup group = m_groups.value(index.row() - 1);
    for (qsizetype i = 0; isAll && i < m_groups.size(); ++i)
        group.count += m_groups[i].count;
    const QString title = isAll ? tr("All") : titleOf(group);
    const QString remedy = m_grouping == Grouping::Cause && !isAll ? causeOf(group).remedy : QString();
    switch (role) {
    case Qt::DisplayRole:
        return title;
    case Qt::AccessibleTextRole:
        return u"%1, %2. %3"_s.arg(title, QLocale().toString(group.count), remedy);
    case CountRole:
        return group.count;
    case RemedyRole:
        return remedy;
    default:
        return {};
    }
}

void GroupDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyleOptionViewItem background = option;
    background.state &= ~QStyle::State_HasFocus;
    option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &background, painter, option.widget);

    if (option.state.testFlag(QStyle::State_HasFocus))
        painter->fillRect(0, option.rect.top(), focusMarkWidth, option.rect.height(), colorOf(Tone::Accent));

    painter->save();
    const QRect area = option.rect.marginsRemoved(groupMargins);
    QFont strong = option.font;
    strong.setWeight(QFont::DemiBold);
    const QFontMetrics metrics(strong);
    const QString count = QLocale().toString(index.data(GroupModel::CountRole).toLongLong());
    painter->setFont(strong);
    painter->setPen(colorOf(Tone::Plain));
    painter->drawText(area, Qt::AlignRight, count);
    painter->drawText(area, Qt::AlignLeft,
                      metrics.elidedText(index.data().toString(), Qt::ElideRight,
                                         area.width() - metrics.horizontalAdvance(count) - 8));
    painter->setFont(remedyFont(option.font));
    painter->setPen(colorOf(Tone::Muted));
    painter->drawText(area.adjusted(0, metrics.height() + 2, 0, groupMargins.bottom()), Qt::TextWordWrap,
                      index.data(GroupModel::RemedyRole).toString());
    painter->restore();
}

QSize GroupDelegate::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const int width = qobject_cast<const QAbstractItemView*>(option.widget)->viewport()->width();
    const QString remedy = index.data(GroupModel::RemedyRole).toString();
    const QRect room = QRect(0, 0, width, QWIDGETSIZE_MAX).marginsRemoved(groupMargins);
    const int remedyHeight =
        remedy.isEmpty()
            ? 0
            : QFontMetrics(remedyFont(option.font)).boundingRect(room, Qt::TextWordWrap, remedy).height() + 2;
    return {width, option.fontMetrics.height() + remedyHeight + groupMargins.top() + groupMargins.bottom()};
}

} // namespace pulldesk::ui
