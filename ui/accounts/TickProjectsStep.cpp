#include "ui/accounts/TickProjectsStep.h"

#include "core/vendors/Connector.h"
#include "core/vendors/FileRule.h"
#include "ui/accounts/ProjectTicks.h"

#include <QCheckBox>
#include <QGridLayout>

namespace pulldesk::ui {

TickProjectsStep::TickProjectsStep(Workspace& workspace, AccountDraft& draft)
    : WizardStep(workspace, draft)
    , m_projects(new ProjectTicks)
    , m_ruleHint(makeLabel(
          tr("The rule beside a type picks its files by folder or name, as in: Estimating/; *.xlsx; not Superseded/"),
          TextStyle::Muted))
    , m_permission(makeLabel({}, TextStyle::Body, "needsPermission"))
    , m_permissionPanel(makePanel("caution", padded(row({m_permission}), 12, 8)))
{
    auto* types = new QGridLayout;
    types->setSpacing(6);
    types->setColumnStretch(1, 1);
    QWidget* typeSide = makePanel("clear", column({types, m_ruleHint, m_permissionPanel, Stretch()}));
    for (const DocumentType type : allOf<DocumentType>()) {
        const TypeChoice choice{new QCheckBox(type == DocumentType::Other ? tr("Other files") : folderName(type)),
                                makeField(qPrintable(keyOf(type) + "Rule"_L1), usualRule(type))};
        choice.tick->setObjectName(keyOf(type));
        choice.rule->setAccessibleName(tr("Rule for %1").arg(choice.tick->text()));
        choice.rule->setMinimumWidth(choice.rule->fontMetrics().horizontalAdvance(usualRule(type)) + 24);
        choice.rule->setEnabled(false);
        connect(choice.tick, &QCheckBox::toggled, choice.rule, &QWidget::setEnabled);
        connect(choice.tick, &QCheckBox::toggled, this, &TickProjectsStep::showPermission);
        types->addWidget(choice.tick, int(type), 0);
        types->addWidget(choice.rule, int(type), 1);
        types->setRowMinimumHeight(int(type), choice.rule->sizeHint().height() + 6);
        m_types.insert(type, choice);
    }
    QHBoxLayout* both = row({m_projects, typeSide}, 18);
    both->setStretch(0, 1);
    both->setStretch(1, 1);
    setLayout(both);
}

QString TickProjectsStep::explanation() const
{
    return draft().replacesTypes
               ? tr("A type that you untick is no longer pulled. Its files stay.")
               : tr("Tick the projects, and what to pull from each. One that is watched already keeps its schedule.");
}

// Coming back to the step leaves it as it was.
void TickProjectsStep::enter()
{
    m_projects->setProjects(draft().replacesTypes ? draft().chosen : draft().projects);
    if (draft().replacesTypes)
        m_projects->tickAll();
    if (std::exchange(m_account, draft().account.id) != draft().account.id)
        showTypes();
    showPermission();
    m_projects->setFocus();

    const auto readKnown = [account = m_account](Desk& desk) {
        QList<VendorProject> watched;
        for (const Watch& watch : desk.queries.watches()) {
            if (watch.account == account)
                watched << watch.project;
        }
        return std::pair(desk.queries.projects(), watched);
    };
    workspace().backend().read(readKnown, this,
                               [this](const auto& known) { m_projects->setKnown(known.first, known.second); });
}

void TickProjectsStep::showTypes()
{
    const auto connector = makeConnector(draft().account);
    const QList<DocumentType> ticked = draft().rules.isEmpty() ? draft().usualTypes : draft().rules.keys();
    m_ruleHint->hide();
    for (const DocumentType type : allOf<DocumentType>()) {
        const QString rule = draft().rules.value(type);
        m_types[type].tick->setChecked(ticked.contains(type));
        m_types[type].rule->setText(rule.isEmpty() ? usualRule(type) : rule);
        m_types[type].rule->setCursorPosition(0);
        m_types[type].rule->setVisible(connector->usesRule(type));
        if (connector->usesRule(type))
            m_ruleHint->show();
    }
}

QList<DocumentType> TickProjectsStep::tickedTypes() const
{
    QList<DocumentType> types = m_types.keys();
    types.removeIf([this](DocumentType type) { return !m_types[type].tick->isChecked(); });
    return types;
}

void TickProjectsStep::showPermission()
{
    const QList<DocumentType> lacking = draft().ungranted(tickedTypes());
    m_permission->setText(tr("%1 need one more permission. The next step asks %2 for it.")
                              .arg(namesOf(lacking), vendorOf(draft().account.kind).name));
    m_permissionPanel->setVisible(!lacking.isEmpty());
}

void TickProjectsStep::commit()
{
    QMap<DocumentType, QString> rules;
    for (const DocumentType type : tickedTypes()) {
        const QString rule = m_types[type].rule->text().trimmed();
        if (const auto parsed = rule.isEmpty() ? FileRule() : FileRule::parse(rule); !parsed)
            return emit refused(parsed.error().message);
        rules.insert(type, rule == usualRule(type) ? QString() : rule);
    }
    const QList<VendorProject> chosen = m_projects->chosen();
    if (chosen.isEmpty() || rules.isEmpty())
        return emit refused(tr("Tick at least one project and one type."));
    draft().chosen = chosen;
    draft().rules = rules;
    emit completed();
}

} // namespace pulldesk::ui
