#include "ui/accounts/AccountsPage.h"

#include "core/engine/account/AccountSetup.h"
#include "core/engine/evidence/Exports.h"
#include "core/schedule/ScheduleText.h"
#include "core/vendors/Vendors.h"
#include "ui/accounts/CaveatsDialog.h"
#include "ui/common/AccountCells.h"
#include "ui/common/FormDialog.h"

namespace pulldesk::ui {
namespace {

CellView typesCell(const Watch& watch)
{
    QStringList names;
    qint64 records = 0;
    for (const Watch::Type& type : watch.types) {
        names << folderName(type.type);
        records += type.records;
    }
    return {names.join(u", "), counted(records, Tr::tr("%1 item listed"), Tr::tr("%1 items listed"))};
}

QString describePast(const Watch& watch)
{
    if (!watch.withPast)
        return Tr::tr("Without earlier versions");
    const bool isPending =
        std::ranges::any_of(watch.types, [](const Watch::Type& type) { return type.pastToCome > 0; });
    return isPending ? Tr::tr("Earlier versions to come") : QString();
}

CellView lastCheckCell(const Watch& watch, Instant now)
{
    QStringList types;
    std::optional<Instant> oldest = now;
    for (const Watch::Type& type : watch.types) {
        oldest = std::min(oldest, type.lastCheckedAt);
        if (!type.caveat.isEmpty())
            types << folderName(type.type);
    }
    const QString caveats = types.isEmpty() ? QString() : Tr::tr("Caveats: %1").arg(types.join(u", "));
    if (!oldest)
        return {Tr::tr("Not every list is checked"), caveats, "clock", Tone::Warning};
    return {Tr::tr("Checked %1").arg(describeTime(*oldest, now)), caveats, caveats.isEmpty() ? "clock" : "warning",
            caveats.isEmpty() ? Tone::Plain : Tone::Warning};
}

QWidget* makeSection(const QString& title, const QList<QAction*>& actions, QWidget* table)
{
    QHBoxLayout* bar = row({makeLabel(title, TextStyle::Heading), Stretch()}, 6);
    for (QAction* action : actions)
        bar->addWidget(buttonFor(action));
    bar->setStretch(0, 1);
    return makePanel("card", padded(column({padded(bar, 8, 2), table}, 2), 8, 8));
}

} // namespace

AccountsPage::AccountsPage(Workspace& workspace, QAction* add)
    : Page(workspace)
    , m_accountModel(
          new CellModel({{tr("Account"), 28}, {tr("Health"), 42}, {tr("Documents"), 12}, {tr("Quota"), 18}}, this))
    , m_watchModel(
          new CellModel({{tr("Project"), 28}, {tr("Types"), 28}, {tr("Schedule"), 14}, {tr("Lists"), 30}}, this))
    , m_accounts(new RowTable(m_accountModel, workspace.preferences(), "accounts", tr("Accounts")))
    , m_watches(new RowTable(m_watchModel, workspace.preferences(), "watches", tr("Watched projects")))
    , m_signIn(makeAction(this, "signInAgain", "sign-in", tr("Test or sign in…")))
    , m_chooseProjects(makeAction(this, "chooseProjects", "add", tr("Add projects…")))
    , m_edit(makeAction(this, "editAccount", "edit", tr("Edit…"), Qt::Key_F2))
    , m_report(makeAction(this, "accountReport", "export", tr("Report…")))
    , m_remove(makeAction(this, "removeAccount", "trash", tr("Remove…"), QKeySequence::Delete))
    , m_changeWatch(makeAction(this, "changeWatch", "edit", tr("Types and schedule…")))
    , m_caveats(makeAction(this, "showCaveats", "warning", tr("Caveats…")))
    , m_unwatch(makeAction(this, "unwatch", "stop", tr("Stop watching…")))
    , m_live(backend(), this)
{
    using Goal = AccountWizard::Goal;
    const QList accountActions{m_signIn, m_chooseProjects, m_edit, m_report, m_remove};
    const QList watchActions{m_changeWatch, m_caveats, m_unwatch};
    m_accounts->setEmptyState("accounts", tr("No accounts"),
                              tr("Press Add account to pull from %1.").arg(namesOfApiVendors()));
    m_watches->setEmptyState("folder", tr("No watched projects"),
                             tr("Choose an account above, and press Add projects."));
    offer(m_accounts, accountActions);
    offer(m_watches, watchActions);
    QVBoxLayout* sections = column({makeSection(tr("Vendors"), accountActions, m_accounts),
                                    makeSection(tr("Watched projects"), watchActions, m_watches)},
                                   12);
    setLayout(column(
        {makeHeader(tr("Accounts"), row({Stretch(), primaryButtonFor(add, "add")})), padded(sections, 16, 14)}, 0));
    setFocusProxy(m_accounts);

    for (const auto& [action, goal] :
         {std::pair(m_signIn, Goal::SignIn), {m_chooseProjects, Goal::ChooseProjects}, {m_edit, Goal::Edit}})
        connect(action, &QAction::triggered, this,
                [this, goal = goal] { openWizard(goal, draftOf(*selectedAccount())); });
    connect(m_report, &QAction::triggered, this, &AccountsPage::askToReport);
    connect(m_remove, &QAction::triggered, this, &AccountsPage::confirmRemoval);
    connect(m_changeWatch, &QAction::triggered, this, &AccountsPage::changeWatch);
    connect(m_caveats, &QAction::triggered, this,
            [this] { (new CaveatsDialog(this, backend(), *selectedWatch()))->open(); });
    connect(m_unwatch, &QAction::triggered, this, &AccountsPage::confirmUnwatch);
    connect(m_accounts, &RowTable::activated, m_signIn, &QAction::trigger);
    connect(m_watches, &RowTable::activated, m_changeWatch, &QAction::trigger);
    for (RowTable* table : {m_accounts, m_watches}) {
        table->setSelectionMode(RowTable::SingleSelection);
        connect(table, &RowTable::selectedIdsChanged, this, &AccountsPage::updateActions);
    }
    m_live.ask(
        [](Desk& desk) {
            const Queries& queries = desk.queries;
            const auto [accounts, watches] =
                queries.atOnce([&] { return queries.accountHealth(); }, [&] { return queries.watches(); });
            return State{accounts, watches};
        },
        [this](const State& state) { showState(state); });
    updateActions();
}

QList<QAction*> AccountsPage::menuActions() const
{
    return {m_signIn, m_chooseProjects, m_edit, m_report, m_remove, nullptr, m_changeWatch, m_caveats, m_unwatch};
}

void AccountsPage::showState(const State& state)
{
    m_state = state;
    const Instant now = backend().now();
    QList<CellRow> accounts;
    for (const AccountHealth& health : state.accounts) {
        accounts << CellRow{health.account.id.value,
                            {accountCell(health.account),
                             healthCell(health, now),
                             {QLocale().toString(health.documents)},
                             quotaCell(health, now)}};
    }
    QList<CellRow> watches;
    for (const Watch& watch : state.watches) {
        const Account* account = findAccount(watch.account.value);
        watches << CellRow{watch.id.value,
                           {{singleLine(watch.project.name), account ? account->name : QString()},
                            typesCell(watch),
                            {describeSchedule(watch.schedule), describePast(watch)},
                            lastCheckCell(watch, now)}};
    }
    m_accountModel->setRows(accounts);
    m_watchModel->setRows(watches);
    if (!selectedAccount() && !accounts.isEmpty())
        m_accounts->select(accounts.first().id);
    updateActions();
}

const Account* AccountsPage::findAccount(qint64 id) const
{
    const auto found =
        std::ranges::find(m_state.accounts, id, [](const AccountHealth& health) { return health.account.id.value; });
    return found == m_state.accounts.cend() ? nullptr : &found->account;
}

const Account* AccountsPage::selectedAccount() const
{
    return findAccount(m_accounts->selectedIds().value(0));
}

const Watch* AccountsPage::selectedWatch() const
{
    const auto found = std::ranges::find(m_state.watches, WatchId{m_watches->selectedIds().value(0)}, &Watch::id);
    return found == m_state.watches.cend() || !findAccount(found->account.value) ? nullptr : &*found;
}

void AccountsPage::updateActions()
{
    const Account* account = selectedAccount();
    for (QAction* action : {m_signIn, m_edit, m_remove})
        action->setEnabled(account != nullptr);
    for (QAction* action : {m_chooseProjects, m_report})
        action->setEnabled(account && vendorOf(account->kind).hasApi());
    for (QAction* action : {m_changeWatch, m_unwatch})
        action->setEnabled(selectedWatch() != nullptr);
    m_caveats->setEnabled(selectedWatch()
                          && !std::ranges::all_of(selectedWatch()->types, &QString::isEmpty, &Watch::Type::caveat));
}

AccountDraft AccountsPage::draftOf(const Account& account) const
{
    AccountDraft draft{.account = account, .isSignedIn = true};
    for (const Watch& watch : m_state.watches) {
        if (watch.account != account.id)
            continue;
        draft.schedule = watch.schedule;
        for (const Watch::Type& type : watch.types)
            draft.grantedTypes << type.type;
    }
    return draft;
}

void AccountsPage::openWizard(AccountWizard::Goal goal, const AccountDraft& draft)
{
    (new AccountWizard(workspace(), this, goal, draft))->open();
}

void AccountsPage::changeWatch()
{
    const Watch& watch = *selectedWatch();
    AccountDraft draft = draftOf(*findAccount(watch.account.value));
    draft.chosen = {watch.project};
    draft.schedule = watch.schedule;
    draft.replacesTypes = true;
    draft.withPast = watch.withPast;
    for (const Watch::Type& type : watch.types)
        draft.rules.insert(type.type, type.rule);
    openWizard(AccountWizard::Goal::ChooseProjects, draft);
}

void AccountsPage::askToReport()
{
    const Account account = *selectedAccount();
    auto* dialog = new FormDialog(
        this, tr("Write a report on %1?").arg(account.name),
        tr("Pulldesk asks the vendor one question of each kind that it uses, and writes down where the answers differ "
           "from what it expects. That changes nothing at the vendor. The file has no names, values or secrets, so "
           "you can send it to whoever supports Pulldesk."),
        tr("Choose a file…"));
    connect(dialog, &FormDialog::submitted, this, [this, dialog, account] {
        dialog->accept();
        chooseNewFile(this, tr("Save the report"), u"pulldesk-%1-report.json"_s.arg(keyOf(account.kind)),
                      {tr("JSON (*.json)")}, [this, account](const QString& path) { writeReport(account, path); });
    });
    dialog->open();
}

void AccountsPage::writeReport(const Account& account, const QString& path)
{
    emit workspace().toastRequested({tr("Asking the vendor…"), Tone::Accent});
    workspace().accountSetup().report(account, {}, this, [this, path](const Result<AccountReport>& report) {
        if (!report)
            return emit workspace().toastRequested({report.error().message, Tone::Bad});
        workspace().act([path, report = *report](Desk& desk) { return exportAccountReport(desk, report, path); },
                        [this, text = report->summary()] { emit workspace().toastRequested({text}); },
                        Backend::Work::Files);
    });
}

void AccountsPage::confirmRemoval()
{
    const Account account = *selectedAccount();
    auto* dialog = new FormDialog(this, tr("Remove %1?").arg(account.name),
                                  tr("Its sign-in and secrets are deleted, and its documents are no longer pulled. "
                                     "Their files and history stay."),
                                  tr("Remove"));
    connect(dialog, &FormDialog::submitted, this, [this, dialog, account] {
        dialog->accept();
        workspace().removeAccount(account, [&workspace = workspace()] {
            emit workspace.toastRequested({tr("Removed the account. Its files stay.")});
        });
    });
    dialog->open();
}

void AccountsPage::confirmUnwatch()
{
    const Watch& watch = *selectedWatch();
    auto* dialog =
        new FormDialog(this, tr("Stop watching %1?").arg(singleLine(watch.project.name)),
                       tr("Nothing more is pulled from it. Its files and history stay."), tr("Stop watching"));
    connect(dialog, &FormDialog::submitted, this, [this, dialog, id = watch.id] {
        dialog->submit(
            backend(), [id](Desk& desk) { return desk.watches.end(id); },
            [this] { emit workspace().toastRequested({tr("The watch has ended. Its files stay.")}); });
    });
    dialog->open();
}

} // namespace pulldesk::ui
