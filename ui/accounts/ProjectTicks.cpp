#include "ui/accounts/ProjectTicks.h"

#include "core/domain/Text.h"
#include "ui/common/Choices.h"

#include <QListWidget>

namespace pulldesk::ui {

ProjectTicks::ProjectTicks()
    : m_search(makeSearchField(tr("Find a project")))
    , m_list(new QListWidget)
    , m_name(makeProjectCombo({}))
    , m_outcome(makeLabel({}, TextStyle::Muted, "nameOutcome"))
{
    m_list->setObjectName(u"vendorProjects"_s);
    m_list->setAccessibleName(tr("Projects"));
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setTextElideMode(Qt::ElideMiddle);
    setRole(m_list, "framed");
    m_name->setAccessibleName(tr("Its name in Pulldesk"));
    // Completing would turn a new name into that of another project, and so merge the two.
    m_name->setCompleter(nullptr);
    m_outcome->setAlignment(Qt::AlignTop);
    m_outcome->setMinimumHeight(2 * m_outcome->fontMetrics().lineSpacing());
    QLabel* label = makeLabel(tr("Its name in &Pulldesk"));
    label->setBuddy(m_name);
    QPushButton* all = makeButton(tr("Tick all"), "tickAll");
    all->setAutoDefault(false);
    setLayout(column({row({m_search, all}), m_list, column({label, m_name, m_outcome}, 3)}));
    setFocusProxy(m_list);

    connect(all, &QPushButton::clicked, this, &ProjectTicks::tickAll);
    connect(m_search, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (int index = 0; index < m_list->count(); ++index)
            m_list->setRowHidden(index, !m_list->item(index)->text().contains(text.trimmed(), Qt::CaseInsensitive));
    });
    connect(m_list, &QListWidget::currentRowChanged, this, &ProjectTicks::showCurrent);
    // A click on a tick does not move the current row by itself, and the name would go to another project.
    connect(m_list, &QListWidget::itemClicked, m_list, qOverload<QListWidgetItem*>(&QListWidget::setCurrentItem));
    connect(m_name->lineEdit(), &QLineEdit::textEdited, this, &ProjectTicks::takeName);
    connect(m_name, &QComboBox::textActivated, this, &ProjectTicks::takeName);
}

void ProjectTicks::setProjects(const QList<VendorProject>& projects)
{
    const QList<VendorProject> ticked = chosen();
    m_search->clear();
    m_list->clear();
    m_projects = projects;
    for (const VendorProject& project : projects) {
        const bool isTicked = std::ranges::count(ticked, project.id, &VendorProject::id) > 0;
        (new QListWidgetItem(m_list))->setCheckState(isTicked ? Qt::Checked : Qt::Unchecked);
    }
    m_list->setCurrentRow(0);
    showCurrent();
}

void ProjectTicks::tickAll()
{
    for (int index = 0; index < m_list->count(); ++index) {
        if (!m_list->isRowHidden(index))
            m_list->item(index)->setCheckState(Qt::Checked);
    }
}

void ProjectTicks::setKnown(const QStringList& names, const QList<VendorProject>& watched)
{
    m_known = names;
    m_known.removeAll(QString());
    m_watchedNames.clear();
    for (const VendorProject& project : watched)
        m_watchedNames.insert(project.id, project.name);
    m_name->clear();
    m_name->addItems(m_known);
    showCurrent();
}

QList<VendorProject> ProjectTicks::chosen() const
{
    QList<VendorProject> ticked;
    for (int index = 0; index < m_list->count(); ++index) {
        if (m_list->item(index)->checkState() == Qt::Checked)
            ticked << VendorProject{m_projects[index].id, nameOf(m_projects[index])};
    }
    return ticked;
}

QString ProjectTicks::nameOf(const VendorProject& project) const
{
    if (m_watchedNames.contains(project.id))
        return m_watchedNames.value(project.id);
    const QString typed = m_typedNames.value(project.id);
    const QString name = typed.isEmpty() ? project.name : typed;
    const auto known = std::ranges::find_if(
        m_known, [&](const QString& each) { return each.compare(name, Qt::CaseInsensitive) == 0; });
    return known == m_known.cend() ? name : *known;
}

void ProjectTicks::takeName(const QString& typed)
{
    m_typedNames.insert(m_projects.at(m_list->currentRow()).id, singleLine(typed));
    m_list->currentItem()->setCheckState(Qt::Checked);
    showNames();
}

void ProjectTicks::showCurrent()
{
    const VendorProject project = m_projects.value(m_list->currentRow());
    m_name->setEnabled(m_list->currentItem() && !m_watchedNames.contains(project.id));
    m_name->setCurrentIndex(m_name->findText(nameOf(project)));
    m_name->setEditText(singleLine(nameOf(project)));
    m_name->lineEdit()->setCursorPosition(0);
    m_name->lineEdit()->setPlaceholderText(singleLine(project.name));
    // The field stands for the names of all projects, when the wizard asks before dropping typed text.
    m_name->lineEdit()->setModified(!m_typedNames.isEmpty());
    showNames();
}

void ProjectTicks::showNames()
{
    for (int index = 0; index < m_list->count(); ++index) {
        const QString theirs = singleLine(m_projects[index].name);
        const QString ours = singleLine(nameOf(m_projects[index]));
        m_list->item(index)->setText(ours == theirs ? theirs : u"%1 → %2"_s.arg(theirs, ours));
        m_list->item(index)->setToolTip(plainTip(m_list->item(index)->text()));
    }
    const VendorProject project = m_projects.value(m_list->currentRow());
    m_outcome->setText(m_watchedNames.contains(project.id)
                           ? tr("It is watched already. To rename it, edit the project under Documents.")
                       : m_known.contains(nameOf(project))
                           ? tr("That project exists, and these documents join it.")
                           : tr("Type your own name or job number, or choose a project for it to join."));
}

} // namespace pulldesk::ui
