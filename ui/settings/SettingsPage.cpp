#include "ui/settings/SettingsPage.h"

#include "core/engine/KeptPassword.h"
#include "ui/alerts/AlertsPane.h"
#include "ui/common/FormDialog.h"
#include "ui/common/StartAtLoginBox.h"
#include "ui/settings/ArchiveMoveDialog.h"
#include "ui/settings/Sections.h"
#include "ui/settings/TeamPane.h"

#include <QDir>
#include <QScrollArea>

namespace pulldesk::ui {

namespace {

Settings withChanges(Settings current, const Settings& from, const Settings& to)
{
    const auto take = [&](auto... members) {
        ((current.*members = to.*members == from.*members ? current.*members : to.*members), ...);
    };
    take(&Settings::archiveDir, &Settings::maxParallel, &Settings::maxPerHost, &Settings::maxSegments,
         &Settings::maxFileSize, &Settings::nameTemplate, &Settings::folderTemplate, &Settings::proxy,
         &Settings::caFile, &Settings::secretStorage);
    return current;
}

} // namespace

SettingsPage::SettingsPage(Workspace& workspace, const QList<QAction*>& backUps)
    : Page(workspace)
    , m_form(new SettingsForm(this))
    , m_policies(new PolicyEditor)
    , m_unsaved(makeLabel({}, TextStyle::Muted, "unsaved"))
    , m_save(makeAction(this, "save", "tick", tr("Save"), QKeySequence::Save))
    , m_revert(makeAction(this, "revert", "restore", tr("Revert")))
    , m_live(backend(), this)
    , m_liveBackup(backend(), this)
{
    m_unsaved->setWordWrap(false);
    addAction(m_save);
    QVBoxLayout* sections = column({}, 12);
    sections->addLayout(makeBasics(backUps));
    sections->addWidget(makeCard(column({new AlertsPane(workspace)})));
    if (!workspace.surroundings().isDemo)
        sections->addWidget(m_team = makeCard(column({new TeamPane(workspace)})));
    sections->addWidget(makeFoldedSection("limits", tr("Limits and secrets"),
                                          tr("Pulls at once, the largest file, and where passwords are kept"),
                                          m_form->limitsPart()));
    sections->addWidget(makeFoldedSection(
        "policies", tr("Retry policies"),
        tr("How often a failed pull is tried again. The usual values suit most offices"), m_policies));
    sections->addStretch(1);
    m_scroll = makeScrollArea(padded(sections, 16, 14));
    setLayout(column(
        {makeHeader(tr("Settings"), row({Stretch(), m_unsaved, buttonFor(m_revert), primaryButtonFor(m_save, "tick")})),
         m_scroll},
        0));

    connect(m_form, &SettingsForm::edited, this, [this] { setEdited(true); });
    connect(m_policies, &PolicyEditor::edited, this, [this] { setEdited(true); });
    connect(m_save, &QAction::triggered, this, [this] { save([] {}); });
    connect(m_revert, &QAction::triggered, this, &SettingsPage::load);
    load();
}

void SettingsPage::showTeam()
{
    if (!m_team)
        return;
    // The page gets its size, and the pane its members, only after this.
    constexpr int margin = 120;
    const auto scroll = [this] { m_scroll->ensureWidgetVisible(m_team, 0, margin); };
    QMetaObject::invokeMethod(this, scroll, Qt::QueuedConnection);
}

QLayout* SettingsPage::makeBasics(const QList<QAction*>& backUps)
{
    QHBoxLayout* first = row({makeSection(tr("Where files go"), m_form->filesPart()),
                              makeSection(tr("On this computer"), makeComputerPart())},
                             12);
    QHBoxLayout* second =
        row({makeSection(tr("Network"), m_form->proxyPart()), makeSection(tr("Backups"), makeBackupPart(backUps))}, 12);
    for (QHBoxLayout* pair : {first, second}) {
        pair->setStretch(0, 3);
        pair->setStretch(1, 2);
    }
    return column({first, second}, 12);
}

QWidget* SettingsPage::makeComputerPart()
{
    QComboBox* theme = makeCombo("theme", tr("Theme"));
    theme->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    theme->addItems({tr("As the system"), tr("Light"), tr("Dark")});
    theme->setCurrentIndex(int(workspace().theme()));
    connect(theme, &QComboBox::activated, this, [this](int index) { workspace().setTheme(ThemeChoice(index)); });
    return makePanel("clear", column({new StartAtLoginBox(workspace()),
                                      makeLabel(tr("Pulldesk pulls only while it runs."), TextStyle::Muted),
                                      row({makeLabel(tr("Theme")), theme, Stretch()}, 14)}));
}

QWidget* SettingsPage::makeBackupPart(const QList<QAction*>& backUps)
{
    QLabel* latest = makeLabel({}, TextStyle::Body, "latestBackup");
    m_liveBackup.ask([](Desk& desk) { return QFileInfo(desk.folder().backups().value(0)).lastModified(); },
                     [this, latest](const QDateTime& time) {
                         latest->setText(
                             time.isValid()
                                 ? tr("Last daily backup: %1").arg(describeTime(toInstant(time), backend().now()))
                             : backend().isInTeam() ? tr("The workstation that pulls makes the daily backup.")
                                                    : tr("There is no daily backup yet."));
                     });
    QHBoxLayout* buttons = row({});
    for (QAction* action : backUps)
        buttons->addWidget(buttonFor(action));
    buttons->addStretch();
    QLabel* scope = makeLabel(
        tr("A backup has the lists and their history, but not the files: have the archive folder backed up as well."),
        TextStyle::Muted);
    return makePanel("clear", column({latest, scope, buttons}));
}

// What is shown follows the database until the person edits it.
void SettingsPage::load()
{
    using Stored = std::pair<Settings, Policies>;
    setEdited(false);
    m_live.ask([](Desk& desk) { return Stored(desk.settings.current(), desk.settings.policies()); },
               [this, shown = std::make_shared<std::optional<Stored>>()](const Stored& stored) {
                   if (std::exchange(*shown, stored) == stored)
                       return;
                   m_form->setSettings(stored.first);
                   m_policies->setPolicies(stored.second);
                   m_shownPolicies = m_policies->policies();
               });
}

void SettingsPage::setEdited(bool edited)
{
    if (edited) {
        m_live.clear();
        workspace().edits().hold(this, [this](const Next& next) { askToSave(next); });
    } else {
        workspace().edits().release(this);
    }
    m_unsaved->setText(!edited                 ? QString()
                       : m_policies->isValid() ? tr("Not saved yet")
                                               : tr("A retry policy is not valid"));
    m_save->setEnabled(edited && m_policies->isValid());
    m_revert->setEnabled(edited);
}

void SettingsPage::askToSave(const Next& next)
{
    auto* dialog =
        new FormDialog(this, tr("Save your changes?"),
                       tr("What you changed under Settings is not in force until it is saved."), tr("&Save"));
    dialog->cancelButton()->setText(tr("Keep editing"));
    if (!m_policies->isValid()) {
        dialog->submitButton()->setEnabled(false);
        dialog->showError(tr("A retry policy is not valid, so nothing can be saved."));
    }
    connect(dialog, &FormDialog::submitted, this, [this, dialog, next] {
        dialog->accept();
        save(next);
    });
    connect(dialog->addButton(tr("&Discard"), "discard"), &QPushButton::clicked, this, [this, dialog, next] {
        dialog->accept();
        load();
        next();
    });
    (dialog->submitButton()->isEnabled() ? dialog->submitButton() : dialog->cancelButton())->setFocus();
    dialog->open();
}

void SettingsPage::save(const Next& next)
{
    const auto settings = m_form->settings();
    if (!settings)
        return emit workspace().toastRequested({settings.error().message, Tone::Bad});
    backend().read(
        [](Desk& desk) { return desk.queries.hasRevisions(); }, this,
        [this, settings = *settings, next](bool hasFiles) {
            const Settings& old = m_form->shown();
            Toast done{tr("Saved.")};
            if (hasFiles && settings.folderTemplate != old.folderTemplate) {
                done = {tr("Saved. New files go to the new folders."), Tone::Good, tr("Move the stored files too"),
                        [this] { workspace().act([](Desk& desk) { return desk.settings.refileAll(); }); }};
            }
            // In a team, another path is this workstation's way to the same archive.
            if (!hasFiles || backend().isInTeam() || QDir::cleanPath(settings.archiveDir) == old.archiveDir)
                return saveWithPassword(settings, done, next);
            askToMoveArchive(
                workspace(), this, settings.archiveDir, [this, settings, done, next](const QString& outcome) {
                    saveWithPassword(settings,
                                     {(done.text + u' ' + outcome).trimmed(), done.tone, done.actionText, done.action},
                                     next);
                });
        });
}

void SettingsPage::saveWithPassword(const Settings& settings, const Toast& done, const Next& next)
{
    storePassword(
        settings.secretStorage, backend().folder(), m_form->newProxyPassword(), this,
        [this, settings, done, next](const Result<PasswordEntry>& entry) {
            if (entry)
                return saveWith(settings, *entry, done, next);
            emit workspace().toastRequested(
                {tr("Nothing was saved, as the proxy's password cannot be kept. %1").arg(entry.error().message),
                 Tone::Bad});
        });
}

void SettingsPage::saveWith(const Settings& settings, const PasswordEntry& newPassword, const Toast& done,
                            const Next& next)
{
    // Only what the person has changed, as a colleague may have changed the rest meanwhile.
    auto policies = m_policies->policies();
    policies.removeIf([this](const auto& policy) {
        return std::ranges::any_of(m_shownPolicies, [&](const auto& shown) {
            return shown.first == policy.first && shown.second.fields() == policy.second.fields();
        });
    });
    const auto command = [settings, shown = m_form->shown(), key = newPassword.key,
                          policies](Desk& desk) -> Result<SavedSettings> {
        auto saved = desk.settings.save(withChanges(desk.settings.current(), shown, settings),
                                        key.isEmpty() ? std::nullopt : std::optional(key));
        if (!saved)
            return saved;
        if (const auto policiesSaved = desk.settings.savePolicies(policies); !policiesSaved)
            return policiesSaved.error();
        return saved;
    };
    const auto finish = [this, newPassword, done, next](const Result<SavedSettings>& saved) {
        forgetPassword(saved ? saved->droppedPassword : newPassword, backend().folder(), this);
        if (!saved)
            return emit workspace().toastRequested({saved.error().message, Tone::Bad});
        load();
        emit workspace().toastRequested(
            saved->warning.isEmpty() ? done : Toast{tr("Saved. %1").arg(saved->warning), Tone::Warning});
        next();
    };
    backend().run(command, this, finish, Backend::Work::Files);
}

} // namespace pulldesk::ui
