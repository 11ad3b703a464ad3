#pragma once

#include "core/domain/Views.h"
#include "core/engine/team/Membership.h"
#include "ui/common/Backend.h"
#include "ui/common/Choices.h"
#include "ui/common/Links.h"
#include "ui/common/UnsavedEdits.h"

#include <QSettings>

namespace pulldesk::ui {

enum class PageId { Overview, Activity, DeadLetters, Documents, Logs, Arrivals, AsOf, Accounts, Settings };

/// A short-lived line at the foot of the window, and what can be done about it.
struct Toast
{
    QString text;
    Tone tone = Tone::Good;
    QString actionText;
    std::function<void()> action;
    QString undoes; ///< If `action` takes back something that is not in the history: its name, for the Undo command.
};

/// An account at a simulated vendor, which the demo's wizard is filled in with.
struct DemoAccount
{
    Account account;
    QString clientSecret;
};

/// What the program around the window provides.
struct Surroundings
{
    bool isDemo = false;
    QList<DemoAccount> demoAccounts;
    std::function<void(const QUrl&)> openSignInPage = openLink;
    /// Both unset where the program cannot start at login.
    std::function<bool()> startsAtLogin;
    std::function<Result<void>(bool)> setStartsAtLogin;
};

/// What the pages of one window share, and how they reach each other.
class Workspace : public QObject
{
    Q_OBJECT

public:
    explicit Workspace(Backend& backend, Surroundings surroundings = {}, QObject* parent = nullptr);

    Backend& backend() const { return m_backend; }
    AccountSetup& accountSetup() const { return m_backend.accountSetup(); }
    const Surroundings& surroundings() const { return m_surroundings; }
    /// Geometry, columns, the theme: what matters to this window only.
    QSettings& preferences() { return m_preferences; }
    UnsavedEdits& edits() { return m_edits; }
    ThemeChoice theme() const;
    void setTheme(ThemeChoice choice);
    void setPaused(bool paused) { m_paused = paused; }
    void resume();

    /// Runs a command. A refusal becomes a toast, and `done` gets the value of a success.
    template<typename Command, typename Done = void (*)()>
    void act(
        Command command, Done done = [] {}, Backend::Work work = Backend::Work::Database)
    {
        const auto finish = [this, done](const auto& result) {
            if (result)
                deliver(result, done);
            else
                emit toastRequested({result.error().message, Tone::Bad});
        };
        m_backend.run(command, this, finish, work);
    }

    /// Runs a command that queues pulls and returns their documents, and says how they came out.
    void pull(const std::function<Result<QList<DocumentId>>(Desk&)>& command);
    /// Says how the queued pulls of these documents come out.
    void followPulls(const QList<DocumentId>& documents);
    /// Calls `done` once the pulls of these documents have ended.
    void awaitPulls(const QList<DocumentId>& documents, const std::function<void(const Tally&)>& done);
    /// Says that something was done which the history has, and offers to undo it.
    void announceUndoable(const QString& text, Tone tone = Tone::Good);
    /// Takes an action of the history back, says so, and offers to do it again.
    void undo(ActionId action);
    /// With its secrets and its watches. A refusal becomes a toast, and `done` follows a success.
    void removeAccount(
        const Account& account, const std::function<void()>& done = [] {});
    /// A web page, a folder or a file. If it cannot be opened, a toast says why.
    void open(const QUrl& url);
    void withChoices(QObject* context, const std::function<void(const Choices&)>& next);

signals:
    void toastRequested(const pulldesk::ui::Toast& toast);
    /// Of the last thing that the person did.
    void undoRequested();
    void pageRequested(pulldesk::ui::PageId page);
    void documentsRequested(const pulldesk::DocumentFilter& filter);
    void documentRequested(const pulldesk::Document& document);
    /// What came in since the last visit.
    void newsRequested();
    void deadLettersRequested(const pulldesk::DeadLetterFilter& filter);
    /// It has been checked. The database must be closed first, which is the program's job.
    void teamChangeRequested(const pulldesk::TeamRequest& request);

private:
    Backend& m_backend;
    Surroundings m_surroundings;
    QSettings m_preferences;
    UnsavedEdits m_edits;
    bool m_paused = false;
};

} // namespace pulldesk::ui
