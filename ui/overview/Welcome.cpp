#include "ui/overview/Welcome.h"

#include "ui/common/FormDialog.h"
#include "ui/common/LiveQuery.h"
#include "ui/common/StartAtLoginBox.h"
#include "ui/settings/TeamDialogs.h"

#include <QDir>
#include <QScrollArea>

namespace pulldesk::ui {

namespace {

/// The archive's folder. It has no Save button: a folder is taken when it is chosen or entered, and else before
/// whatever the person does next. Taking it creates it, so a path that is half typed is left alone.
class ArchiveQuestion final : public QWidget
{
public:
    explicit ArchiveQuestion(Workspace& workspace)
        : m_workspace(workspace)
        , m_folder(makeField("archive"))
        , m_outcome(makeLabel({}, TextStyle::Muted, "archiveOutcome"))
        , m_live(workspace.backend(), this)
    {
        const auto take = [this] { m_workspace.edits().afterSaving([] {}); };
        m_folder->setAccessibleName(Tr::tr("Where files go"));
        setLayout(
            column({withBrowseButton(m_folder, Browse::Folder, [take](const QString&) { take(); }), m_outcome}, 4));
        setFocusProxy(m_folder);
        connect(m_folder, &QLineEdit::returnPressed, this, take);
        connect(m_folder, &QLineEdit::textEdited, this, [this] {
            m_live.clear();
            m_workspace.edits().hold(this, [this](const UnsavedEdits::Next& next) { save(next); });
            say(Tr::tr("Press Enter, or go on below. The folder is made if it is not there."));
        });
        followSettings();
    }

private:
    void say(const QString& text, TextStyle style = TextStyle::Muted)
    {
        m_outcome->setText(text);
        setTextStyle(m_outcome, style);
    }

    void followSettings()
    {
        m_workspace.edits().release(this);
        m_live.ask(
            [](Desk& desk) { return desk.settings.current().archiveDir; },
            [this](const QString& folder) {
                m_inForce = QDir::toNativeSeparators(folder);
                if (m_folder->text() != m_inForce)
                    m_folder->setText(m_inForce);
                say(folder == m_workspace.backend().folder().defaultArchive()
                        ? Tr::tr("This is Pulldesk's own folder, which colleagues do not see. A network share is fine.")
                        : Tr::tr("Files go here, in a folder for each project."));
            });
    }

    void save(const UnsavedEdits::Next& next)
    {
        const QString folder = QDir::fromNativeSeparators(m_folder->text().trimmed());
        if (!QDir::isAbsolutePath(folder))
            return askAbout(Tr::tr("Give the folder's whole path."), next);
        const auto command = [folder](Desk& desk) {
            Settings settings = desk.settings.current();
            settings.archiveDir = folder;
            return desk.settings.save(settings);
        };
        const auto finish = [this, next](const Result<SavedSettings>& saved) {
            m_folder->setReadOnly(false);
            if (!saved)
                return askAbout(saved.error().message, next);
            if (!saved->warning.isEmpty())
                emit m_workspace.toastRequested({saved->warning, Tone::Warning});
            followSettings();
            next();
        };
        m_folder->setReadOnly(true);
        say(Tr::tr("Looking at the folder…"));
        m_workspace.backend().run(command, this, finish, Backend::Work::Files);
    }

    void askAbout(const QString& problem, const UnsavedEdits::Next& next)
    {
        if (std::ranges::any_of(findChildren<FormDialog*>(), &QDialog::isVisible))
            return;
        say(problem, TextStyle::Error);
        auto* dialog = new FormDialog(this, Tr::tr("Files cannot go there"), problem, Tr::tr("Correct it"));
        dialog->form()->addRow(makeLabel(Tr::tr("If you discard it, they go to %1.").arg(m_inForce)));
        connect(dialog, &FormDialog::submitted, dialog, &QDialog::reject);
        connect(dialog, &QDialog::rejected, m_folder, qOverload<>(&QWidget::setFocus));
        connect(dialog->addButton(Tr::tr("&Discard"), "discard"), &QPushButton::clicked, this, [this, dialog, next] {
            dialog->accept();
            followSettings();
            next();
        });
        dialog->cancelButton()->hide();
        dialog->open();
    }

    Workspace& m_workspace;
    QLineEdit* m_folder;
    QLabel* m_outcome;
    LiveQuery m_live;
    QString m_inForce;
};

QLayout* makeStart(QAction* start)
{
    QPushButton* button = makeButton(start->iconText(), qPrintable(start->objectName()));
    button->setAccessibleDescription(start->statusTip());
    button->setFixedWidth(170);
    QObject::connect(button, &QPushButton::clicked, start, &QAction::trigger);
    QHBoxLayout* line = row({makeLabel(start->statusTip()), button}, 24);
    line->setStretch(0, 1);
    return line;
}

} // namespace

QWidget* makeWelcome(Workspace& workspace, const QList<QAction*>& starts)
{
    QVBoxLayout* words = column(
        {makeLabel(Tr::tr("Welcome to Pulldesk"), TextStyle::Figure),
         makeLabel(
             Tr::tr("It keeps your projects' documents pulled, and tells you about each one that it could not get."),
             TextStyle::Muted)},
        2);
    QHBoxLayout* greeting = row({makeIconLabel(applicationIcon(), 56), words}, 18);
    if (!workspace.backend().isInTeam()) {
        QPushButton* join = makeButton(Tr::tr("Join a team…"), "welcomeJoinTeam");
        QObject::connect(join, &QPushButton::clicked, join,
                         [&workspace, join] { askToChangeTeam(workspace, join, {TeamRequest::Kind::Join}); });
        greeting->setStretch(1, 1);
        greeting->addWidget(join);
    }

    QWidget* where = makeCard(column(
        {makeLabel(Tr::tr("1. Where should the files go?"), TextStyle::Heading), new ArchiveQuestion(workspace)}));
    QWidget* when = makeCard(column({makeLabel(Tr::tr("2. Pulldesk pulls only while it runs"), TextStyle::Heading),
                                     new StartAtLoginBox(workspace)}));
    QVBoxLayout* what = column({makeLabel(Tr::tr("3. What should it pull?"), TextStyle::Heading)});
    for (QAction* start : starts)
        what->addLayout(makeStart(start));

    QWidget* middle =
        makePanel("clear", column({Stretch(), padded(greeting, 0, 8), where, when, makeCard(what), Stretch()}, 10));
    middle->setFixedWidth(720);
    QWidget* welcome = makeScrollArea(padded(row({Stretch(), middle, Stretch()}), 8, 8));
    welcome->setObjectName(u"welcome"_s);
    return welcome;
}

} // namespace pulldesk::ui
