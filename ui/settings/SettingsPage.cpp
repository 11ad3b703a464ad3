#include "ui/settings/SettingsPage.h"

#include "core/engine/ProxyPassword.h"
#include "ui/common/FormDialog.h"
#include "ui/settings/ArchiveMoveDialog.h"

#include <QCheckBox>
#include <QDir>

namespace pulldesk::ui {

SettingsPage::SettingsPage(Workspace& workspace)
    : Page(workspace)
    , m_form(new SettingsForm)
    , m_policies(new PolicyEditor)
    , m_unsaved(makeLabel({}, TextStyle::Muted, "unsaved"))
    , m_save(makeAction(this, "save", "tick", tr("Save"), QKeySequence::Save))
    , m_revert(makeAction(this, "revert", "restore", tr("Revert")))
    , m_live(backend(), this)
{
    m_unsaved->setWordWrap(false);
    addAction(m_save);
    QWidget* policies = makeCard(column({makeLabel(tr("Retry policies"), TextStyle::Heading), m_policies, Stretch()}));
    QHBoxLayout* cards = row({column({m_form, makeWindowCard(), Stretch()}, 12), column({policies, Stretch()})}, 12);
    cards->setStretch(0, 1);
    cards->setStretch(1, 1);
    setLayout(column(
        {makeHeader(tr("Settings"), row({Stretch(), m_unsaved, buttonFor(m_revert), primaryButtonFor(m_save, "tick")})),
         makeScrollArea(padded(cards, 16, 14))},
        0));

    connect(m_form, &SettingsForm::edited, this, [this] { setEdited(true); });
    connect(m_policies, &PolicyEditor::edited, this, [this] { setEdited(true); });
    connect(m_save, &QAction::triggered, this, &SettingsPage::save);
    connect(m_revert, &QAction::triggered, this, &SettingsPage::load);
    load();
}

QWidget* SettingsPage::makeWindowCard()
{
    QComboBox* theme = makeCombo("theme");
    theme->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    theme->addItems({tr("As the system"), tr("Light"), tr("Dark")});
    theme->setCurrentIndex(int(workspace().theme()));
    connect(theme, &QComboBox::activated, this, [this](int index) { workspace().setTheme(ThemeChoice(index)); });

    const Surroundings& around = workspace().surroundings();
    auto* atLogin = new QCheckBox(tr("Start when I log in"));
    atLogin->setObjectName(u"startAtLogin"_s);
    atLogin->setEnabled(bool(around.startsAtLogin));
    atLogin->setChecked(around.startsAtLogin && around.startsAtLogin());
    connect(atLogin, &QCheckBox::clicked, this, [this, atLogin, &around](bool wanted) {
        if (const auto set = around.setStartsAtLogin(wanted); !set)
            emit workspace().toastRequested({set.error().message, Tone::Bad});
        atLogin->setChecked(around.startsAtLogin());
    });
    theme->setAccessibleName(tr("Theme"));
    return makeCard(column({makeLabel(tr("This window"), TextStyle::Heading),
                            row({makeLabel(tr("Theme")), theme, atLogin, Stretch()}, 16)}));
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
               });
}

void SettingsPage::setEdited(bool edited)
{
    if (edited)
        m_live.clear();
    m_unsaved->setText(edited ? tr("Not saved yet") : QString());
    m_save->setEnabled(edited && m_policies->isValid());
    m_revert->setEnabled(edited);
}

void SettingsPage::save()
{
    const auto settings = m_form->settings();
    if (!settings)
        return emit workspace().toastRequested({settings.error().message, Tone::Bad});
    backend().read(
        [](Desk& desk) { return desk.queries.hasRevisions(); }, this,
        [this, settings = *settings](bool hasFiles) {
            const Settings& old = m_form->shown();
            Toast done{tr("Saved.")};
            if (hasFiles && settings.folderTemplate != old.folderTemplate) {
                done = {tr("Saved. New files go to the new folders."), Tone::Good, tr("Move the stored files too"),
                        [this] { workspace().act([](Desk& desk) { return desk.settings.refileAll(); }); }};
            }
            if (!hasFiles || QDir::cleanPath(settings.archiveDir) == old.archiveDir)
                return saveWithPassword(settings, done);
            askToMoveArchive(workspace(), this, settings.archiveDir, [this, settings, done](const QString& outcome) {
                saveWithPassword(settings,
                                 {(done.text + u' ' + outcome).trimmed(), done.tone, done.actionText, done.action});
            });
        });
}

void SettingsPage::saveWithPassword(const Settings& settings, const Toast& done)
{
    storeProxyPassword(
        settings.secretStorage, backend().folder(), m_form->newProxyPassword(), this,
        [this, settings, done](const Result<ProxyPasswordEntry>& entry) {
            if (entry)
                return saveWith(settings, *entry, done);
            emit workspace().toastRequested(
                {tr("Nothing was saved, as the proxy's password cannot be kept. %1").arg(entry.error().message),
                 Tone::Bad});
        });
}

void SettingsPage::saveWith(const Settings& settings, const ProxyPasswordEntry& newPassword, const Toast& done)
{
    const auto command = [settings, key = newPassword.key,
                          policies = m_policies->policies()](Desk& desk) -> Result<SavedSettings> {
        auto saved = desk.settings.save(settings, key.isEmpty() ? std::nullopt : std::optional(key));
        if (!saved)
            return saved;
        if (const auto policiesSaved = desk.settings.savePolicies(policies); !policiesSaved)
            return policiesSaved.error();
        return saved;
    };
    const auto finish = [this, newPassword, done](const Result<SavedSettings>& saved) {
        forgetProxyPassword(saved ? saved->droppedPassword : newPassword, backend().folder(), this);
        if (!saved)
            return emit workspace().toastRequested({saved.error().message, Tone::Bad});
        load();
        emit workspace().toastRequested(
            saved->warning.isEmpty() ? done : Toast{tr("Saved. %1").arg(saved->warning), Tone::Warning});
    };
    backend().run(command, this, finish, Backend::Work::Files);
}

} // namespace pulldesk::ui
