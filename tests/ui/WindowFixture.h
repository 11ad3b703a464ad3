#pragma once

#include "app/desktop/DemoSurroundings.h"
#include "core/store/Database.h"
#include "tests/support/EngineFixture.h"
#include "tests/support/ScriptedVendor.h"
#include "tests/ui/Person.h"
#include "ui/shell/MainWindow.h"

namespace pulldesk::test {

/// The system's clock, which can also leap ahead. Unlike FakeClock, it serves an engine on another thread.
class LeapingClock final : public Clock
{
public:
    Instant now() const override { return m_system.now() + m_ahead.load(); }
    Duration uptime() const override { return m_system.uptime() + m_ahead.load(); }
    QTimeZone zone() const override { return m_system.zone(); }
    std::unique_ptr<Timer> makeTimer(std::function<void()> onTimeout) override
    {
        return m_system.makeTimer(std::move(onTimeout));
    }

    void leap(Duration length) { m_ahead = m_ahead.load() + length; }

private:
    SystemClock m_system;
    std::atomic<Duration> m_ahead{};
};

/// The real window on a real engine, with scratch folders, a site, the simulated vendors and a person to work it.
/// Every model that a view shows is under QAbstractItemModelTester.
class WindowFixture : public QObject
{
    QTemporaryDir m_scratch;
    ScratchDatabase m_database;

public:
    /// Gives a prepared data folder at `path`, before the window opens.
    using MakeFolder = std::function<DataFolder(const QString& path, LeapingClock& clock)>;

    /// By default the data folder is new.
    explicit WindowFixture(const MakeFolder& makeFolder = {});

    LeapingClock clock;
    Site site{clock};
    ScriptedVendors vendors;
    desktop::DemoSurroundings atVendors{vendors.accounts()};
    DataFolder folder;
    Desk desk; ///< For setting the scene, and for checking what the window did.
    ui::Backend backend;
    ui::Workspace workspace;
    ui::MainWindow window;
    Person person;

    QString scratchPath(const QString& name) const { return m_scratch.filePath(name); }
    /// Tracks `prefix`1.pdf and so on, numbered "`prefix`001", whether the files exist or not.
    QList<DocumentId> track(const QByteArray& prefix, int count, const QString& project = u"Clinic"_s,
                            DocumentType type = DocumentType::Rfi);
    void pullAll();
    /// Returns once no pull is left, and the window has caught up with the database by itself.
    void awaitIdle();
    QByteArray stored(DocumentId id) const;
    qsizetype letters(std::optional<DeadLetterState> state = DeadLetterState::Open) const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isWindowUpToDate();

    Database m_observer{folder.database()};           ///< Never writes, so its version follows every writer.
    qint64 m_announcedVersion = m_observer.version(); ///< As the backend last told the window of a change.
};

} // namespace pulldesk::test
