#include "ui/documents/ProjectTree.h"

#include "ui/common/Choices.h"

#include <QHeaderView>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace pulldesk::ui {

ProjectTree::ProjectTree()
{
    setObjectName(u"projects"_s);
    setAccessibleName(tr("Projects and types"));
    setRole(this, "side");
    setColumnCount(2);
    setHeaderHidden(true);
    setIndentation(16);
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setMinimumSectionSize(24);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        const auto branch = std::ranges::find(std::as_const(m_branches), item, &Branch::item);
        if (m_marking || branch == m_branches.cend())
            return;
        m_scope = branch->scope;
        item->setExpanded(true);
        emit scopeChanged();
    });
}

void ProjectTree::setScope(const DocumentFilter& scope)
{
    m_scope = {scope.project, scope.type};
    markScope();
}

void ProjectTree::setCoverage(const QList<Coverage>& coverage)
{
    QList<Branch> branches{{}};
    qsizetype project = 0;
    for (const Coverage& cell : coverage) {
        if (branches[project].scope.project != cell.project) {
            project = branches.size();
            branches << Branch{{cell.project}};
        }
        const qint64 count = std::accumulate(cell.counts.cbegin(), cell.counts.cend(), qint64(0));
        branches << Branch{{cell.project, cell.type}, count};
        branches[project].count += count;
        branches.first().count += count;
    }
    if (!std::ranges::equal(branches, m_branches, {}, &Branch::scope, &Branch::scope))
        rebuild(branches);
    for (qsizetype index = 0; index < branches.size(); ++index)
        m_branches[index].item->setText(1, QLocale().toString(branches[index].count) + u' ');
    // No count is wider than the total. Measuring each would stall the window.
    setColumnWidth(1, fontMetrics().horizontalAdvance(m_branches.first().item->text(1)) + 14);
}

void ProjectTree::rebuild(QList<Branch> branches)
{
    const int position = verticalScrollBar()->value();
    QSet<QString> expanded;
    for (const Branch& old : std::as_const(m_branches)) {
        if (old.item->isExpanded())
            expanded << old.scope.project.value_or(QString());
    }
    m_branches.clear();
    clear();
    QTreeWidgetItem* project = nullptr;
    for (Branch& branch : branches) {
        const DocumentFilter& scope = branch.scope;
        branch.item = scope.type ? new QTreeWidgetItem(project) : project = new QTreeWidgetItem(this);
        branch.item->setText(0, scope.type      ? folderName(*scope.type)
                                : scope.project ? projectName(*scope.project)
                                                : tr("All documents"));
        branch.item->setToolTip(0, plainTip(branch.item->text(0)));
        branch.item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }

    for (const Branch& branch : std::as_const(branches)) {
        if (branch.scope.project && !branch.scope.type && expanded.contains(*branch.scope.project))
            branch.item->setExpanded(true);
    }
    m_branches = branches;
    if (!markScope()) {
        setScope({});
        emit scopeChanged();
    }
    verticalScrollBar()->setValue(position);
}

bool ProjectTree::markScope()
{
    const auto branch = std::ranges::find(std::as_const(m_branches), m_scope, &Branch::scope);
    if (branch == m_branches.cend())
        return false;
    const QScopedValueRollback marking(m_marking, true);
    if (QTreeWidgetItem* project = branch->item->parent())
        project->setExpanded(true);
    setCurrentItem(branch->item);
    return true;
}

} // namespace pulldesk::ui
