#include "ui/accounts/VendorStep.h"

#include <QButtonGroup>
#include <QRadioButton>

namespace pulldesk::ui {

VendorStep::VendorStep(Workspace& workspace, AccountDraft& draft)
    : WizardStep(workspace, draft)
    , m_kinds(new QButtonGroup(this))
{
    QVBoxLayout* cards = column({});
    for (const Vendor& vendor : vendors()) {
        auto* button = new QRadioButton(vendor.name);
        button->setObjectName(keyOf(vendor.kind));
        button->setAccessibleDescription(vendor.offers);
        m_kinds->addButton(button, int(vendor.kind));
        QLabel* label = makeLabel(vendor.offers, TextStyle::Muted);
        label->setIndent(24);
        cards->addWidget(makeCard(column({button, label}, 2)));
    }
    cards->addStretch();
    setLayout(cards);
}

QString VendorStep::explanation() const
{
    return workspace().surroundings().isDemo ? tr(
               "In the demo, the first three are simulated on this computer, and their details are filled in for you.")
                                             : tr("Where are the documents?");
}

void VendorStep::enter()
{
    m_kinds->button(int(draft().account.kind))->setChecked(true);
    m_kinds->checkedButton()->setFocus();
}

void VendorStep::commit()
{
    const auto kind = AccountKind(m_kinds->checkedId());
    const Account& old = draft().account;
    if (kind != old.kind || old.name.isEmpty()) {
        const Vendor vendor = vendorOf(kind);
        DemoAccount start{{.kind = kind, .grant = grantOf(vendor.ways.first())}};
        for (const DemoAccount& demo : workspace().surroundings().demoAccounts) {
            if (demo.account.kind == kind)
                start = demo;
        }
        // One vendor's secrets must not go to another.
        if (old.id != AccountId())
            workspace().removeAccount(old);
        start.account.name = vendor.hasApi() ? vendor.name : QString();
        draft() = {start.account, start.clientSecret};
    }
    emit completed();
}

} // namespace pulldesk::ui
