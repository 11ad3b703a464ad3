#pragma once

#include "ui/common/AsyncDesk.h"

#include <QPointer>
#include <QThread>
#include <QTimer>

namespace pulldesk {
class AccountSetup;
class Engine;
} // namespace pulldesk

namespace pulldesk::ui {

/// Calls `done` with the value of a success, or with nothing if it takes nothing.
template<typename Outcome, typename Done>
void deliver(const Outcome& result, const Done& done)
{
    if constexpr (std::invocable<Done>)
        done();
    else
        done(*result);
}

/// The window's way to the engine and the database. Nothing here blocks: work goes to other threads, and its result
/// comes back by value, unless its context is gone by then.
class Backend : public QObject
{
    Q_OBJECT

public:
    enum class Work {
        Database,
        Files, ///< Work that may take long, or stall with a share, and must not hold up other commands.
    };

    /// `folder` must have been prepared. While another process runs its engine, this one waits its turn.
    Backend(const DataFolder& folder, Clock& clock, QObject* parent = nullptr);
    ~Backend() override;

    const DataFolder& folder() const { return m_folder; }
    Clock& clock() const { return m_clock; }
    Instant now() const { return m_clock.now(); }
    QDate today() const { return dayOf(now(), m_clock.zone()); }
    AccountSetup& accountSetup() const { return *m_accountSetup; }
    bool isInTeam() const { return !m_teamUrl.isEmpty(); }
    /// At hand without the server, as it is needed most when that is out of reach.
    const QUrl& teamUrl() const { return m_teamUrl; }
    bool runsEngine() const { return m_runsEngine; }
    /// Whether every query and command so far has been answered.
    bool isIdle() const
    {
        return m_reads.size() + m_queries.pending() + m_moreQueries.pending() + m_commands.pending() == 0
               && !hasFileWork();
    }
    bool hasFileWork() const { return m_fileWork.pending() > 0; }

    template<typename Query, typename Done>
    void read(Query query, QObject* context, Done done, const std::function<void()>& onError = {})
    {
        const auto job = [this, query, done](Desk& desk) {
            return [this, value = query(desk), done] {
                noteReading({});
                done(value);
            };
        };
        m_reads << Read{job, context, onError};
        postReads();
    }

    /// `command` returns a Result, and `done` gets it. A fault of the database arrives as an error.
    template<typename Command, typename Done>
    void run(Command command, QObject* context, Done done, Work work = Work::Database)
    {
        using Outcome = std::invoke_result_t<Command, Desk&>;
        const auto finish = [this, context = QPointer(context), done](const Outcome& result) {
            if (context)
                done(result);
            noteCommand();
        };
        (work == Work::Files ? m_fileWork : m_commands)
            .post([command, finish](Desk& desk) { return [result = command(desk), finish] { finish(result); }; }, this,
                  [finish](const QString& message) { finish(Error{message}); });
    }

    /// Interrupts the transfers and records them; stopped() follows.
    void stop();

signals:
    /// Something in the database has changed.
    void changed();
    /// The same, by a command of this window, whose effect should show at once.
    void commandDone();
    /// The clock shows another minute, also after sleep or being set. What depends on the time may have changed.
    void minuteChanged();
    /// Answers may be out of date, by the time alone. A team's server is spared that question each minute: there it
    /// comes when a status or the day has changed.
    void aged();
    void progressed(const QList<pulldesk::TransferProgress>& transfers);

    /// What is wrong with the database; empty once it works again.
    void troubleChanged(const QString& message);
    void stopped();

private:
    struct Read
    {
        AsyncDesk::Job job;
        QPointer<QObject> context;
        std::function<void()> onError;
    };

    void postReads();
    void noteReading(const QString& trouble);
    void noteCommand();
    void tryToRunEngine();
    void readClock();
    void checkAge();
    void checkServerAnswers();

    DataFolder m_folder;
    Clock& m_clock;
    QList<Read> m_reads; ///< Each goes to the first desk that is free, so that none waits behind a slow one.
    AsyncDesk m_queries;
    AsyncDesk m_moreQueries; ///< A page asks several things at once.
    AsyncDesk m_commands;
    AsyncDesk m_fileWork;
    QThread m_engineThread;
    Engine* m_engine;
    AccountSetup* m_accountSetup;
    QTimer m_waitForEngine;
    QTimer m_watchClock;
    std::chrono::sys_time<std::chrono::minutes> m_minute;
    QDeadlineTimer m_stopDeadline{QDeadlineTimer::Forever};
    qint64 m_seenVersion = 0;
    QString m_readingTrouble;
    QString m_engineTrouble;
    QString m_startingTrouble;
    std::pair<std::optional<Instant>, QDate> m_age;
    int m_unansweredCalls = 0;
    QUrl m_teamUrl;
    bool m_runsEngine = true;
};

} // namespace pulldesk::ui
