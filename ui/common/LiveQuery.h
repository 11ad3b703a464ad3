#pragma once

#include "ui/common/Backend.h"

#include <QElapsedTimer>

class QWidget;

namespace pulldesk::ui {

/// A query that is asked again when the database changes, as time passes, and after it has failed: one at a time, the
/// more rarely the more it costs, and only while its widget is shown. Answers to an earlier question are dropped.
class LiveQuery : public QObject
{
    Q_OBJECT

public:
    /// A query with no widget is always live. One with no parent becomes a child of the backend.
    LiveQuery(Backend& backend, QWidget* shownIn, QObject* parent = nullptr);

    /// `query` runs on another thread, and `show` on this one.
    template<typename Query, typename Show>
    void ask(Query query, Show show)
    {
        follow(query, show);
        refreshNow();
    }

    /// The same for a caller that has the present answer already.
    template<typename Query, typename Show>
    void follow(Query query, Show show)
    {
        ++m_question;
        m_job = [query, show](Desk& desk) { return [value = query(desk), show] { show(value); }; };
    }

    /// Whether the answer that is in sight is known to be out of date.
    bool isBehind() const;
    void clear();
    void refreshNow();
    /// After a pause, in which the database may recover.
    void retry();

signals:
    /// Its widget is shown again, and it is about to ask what it has missed.
    void catchingUp();
    void failed();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void refreshSoon();
    void showAgain();
    void catchUp();
    bool isWanted() const;
    void send();
    void post();

    Backend& m_backend;
    QWidget* m_shownIn;
    AsyncDesk::Job m_job;
    std::function<void()> m_showAnswer; ///< The last, in a team.
    QTimer m_rest;
    QElapsedTimer m_cost;
    int m_question = 0;
    bool m_stale = false;
    bool m_urgent = false;
    bool m_waiting = false;
};

} // namespace pulldesk::ui
