#include "ui/common/Workspace.h"

#include "core/engine/account/AccountSetup.h"
#include "ui/common/LiveQuery.h"

namespace pulldesk::ui {

Workspace::Workspace(Backend& backend, Surroundings surroundings, QObject* parent)
    : QObject(parent)
    , m_backend(backend)
    , m_surroundings(std::move(surroundings))
    , m_preferences(backend.folder().path() + "/window.ini"_L1, QSettings::IniFormat)
{
    connect(&accountSetup(), &AccountSetup::warned, this, [this](const QString& message) {
        emit toastRequested({message, Tone::Warning});
    });
    applyTheme(theme());
}

ThemeChoice Workspace::theme() const
{
    return fromKey<ThemeChoice>(m_preferences.value("theme"_L1).toString()).value_or(ThemeChoice::System);
}

void Workspace::setTheme(ThemeChoice choice)
{
    m_preferences.setValue("theme"_L1, keyOf(choice));
    applyTheme(choice);
}

void Workspace::resume()
{
    act([](Desk& desk) { return desk.queue.resume(HoldScope::everything()); });
}

void Workspace::pull(const std::function<Result<QList<DocumentId>>(Desk&)>& command)
{
    m_edits.afterSaving(
        [this, command] { act(command, [this](const QList<DocumentId>& documents) { followPulls(documents); }); });
}

void Workspace::followPulls(const QList<DocumentId>& documents)
{
    if (documents.isEmpty()) {
        emit toastRequested({tr("There is nothing to pull."), Tone::Muted});
        return;
    }
    if (m_paused)
        emit toastRequested(
            {tr("Queued, but all pulls are paused."), Tone::Warning, tr("Resume all"), [this] { resume(); }});
    else
        emit toastRequested(
            {tr("Pulling…"), Tone::Accent, tr("Show activity"), [this] { emit pageRequested(PageId::Activity); }});
    awaitPulls(documents, [this](const Tally& tally) {
        if (tally == Tally())
            return emit toastRequested({tr("Nothing was pulled: it was called off."), Tone::Muted});
        Toast toast{
            tr("%L1 stored, %L2 unchanged, %L3 failed").arg(tally.stored).arg(tally.unchanged).arg(tally.failed)};
        if (tally.failed > 0)
            toast = {toast.text, Tone::Warning, tr("Show dead letters"), [this] { emit deadLettersRequested({}); }};
        emit toastRequested(toast);
    });
}

void Workspace::awaitPulls(const QList<DocumentId>& documents, const std::function<void(const Tally&)>& done)
{
    auto* live = new LiveQuery(m_backend, nullptr, this);
    live->ask([documents](Desk& desk) { return desk.queries.tally(documents); },
              [live, done](const Tally& tally) {
                  if (tally.waiting > 0)
                      return;
                  live->clear();
                  live->deleteLater();
                  done(tally);
              });
}

void Workspace::announceUndoable(const QString& text, Tone tone)
{
    emit toastRequested({text, tone, tr("Undo"), [this] { emit undoRequested(); }});
}

void Workspace::undo(ActionId action)
{
    act([action](Desk& desk) { return desk.history.undo(action); },
        [this](const Undone& undone) {
            Toast toast{undone.summary(), undone.kept > 0 ? Tone::Warning : Tone::Good};
            if (undone.undo && undone.action.kind != ActionKind::Undo)
                toast = {toast.text, toast.tone, tr("Redo"), [this, again = *undone.undo] { undo(again); }};
            emit toastRequested(toast);
        });
}

void Workspace::removeAccount(const Account& account, const std::function<void()>& done)
{
    accountSetup().remove(account, [this, done](const Result<void>& removed) {
        if (removed)
            done();
        else
            emit toastRequested({removed.error().message, Tone::Bad});
    });
}

void Workspace::open(const QUrl& url)
{
    const auto show = [this](const QUrl& target) {
        if (!openLink(target))
            emit toastRequested(
                {tr("No program on this computer opens %1.").arg(target.toDisplayString(QUrl::PreferLocalFile)),
                 Tone::Bad});
    };
    if (!url.isLocalFile())
        return show(url);
    act([file = url.toLocalFile()](Desk&) { return safeToOpen(file); }, show, Backend::Work::Files);
}

void Workspace::withChoices(QObject* context, const std::function<void(const Choices&)>& next)
{
    m_backend.read([](Desk& desk) { return Choices{desk.queries.projects(), desk.queries.accounts()}; }, context, next);
}

} // namespace pulldesk::ui
