#pragma once

#include "core/domain/Text.h"
#include "core/engine/Desk.h"
#include "core/engine/Engine.h"
#include "tests/support/Databases.h"
#include "tests/support/FakeClock.h"
#include "tests/support/Site.h"

#include <QTemporaryDir>
#include <QTest>

namespace pulldesk {

// So that QCOMPARE names what it compared.
template<Keyed E>
char* toString(const E& value)
{
    return QTest::toString(keyOf(value));
}

} // namespace pulldesk

namespace pulldesk::test {

/// The value of a step that a test only needs to get going.
template<typename T, typename E>
T must(const Result<T, E>& result)
{
    if (!result)
        qFatal("%s", qPrintable(result.error().message));
    if constexpr (!std::is_void_v<T>)
        return *result;
}

QByteArray readFile(const QString& path);
void writeFile(const QString& path, const QByteArray& content);
/// Writes over a file, and makes sure that its time changes, however coarse the file system's clock is.
void overwrite(const QString& path, const QByteArray& content);
void setFileTime(const QString& path, const QDateTime& time);
/// Runs the event loop until `condition` holds. The test fails if that takes a minute.
void waitUntil(const std::function<bool()>& condition);
/// An engine that has broken down is idle too, which a test must not take for the end of its work.
void failOnTrouble(Engine& engine);

/// A real desk and engine on the test's thread, with scratch folders, two sites, and a clock that moves when told.
class EngineFixture
{
    QTemporaryDir m_scratch;

public:
    EngineFixture();

    ScratchDatabase database;
    FakeClock clock;
    Site site{clock};
    Site otherSite{clock};
    DataFolder folder;
    Desk desk;
    Queries& queries = desk.queries;
    std::unique_ptr<Engine> engine;

    QString scratchPath(const QString& name) const { return m_scratch.filePath(name); }
    QString archivePath(const QString& relative = {}) const { return scratchPath("archive/"_L1 + relative); }

    void setPolicy(const PolicyFields& fields);
    void changeSettings(const std::function<void(Settings&)>& change);
    /// Tracks an RFI of the project "Clinic", whether the file exists or not.
    DocumentId track(const QUrl& url, const Schedule& schedule = Manual{});
    /// Puts a file on `site`, and tracks it.
    DocumentId add(const QByteArray& path, const Schedule& schedule = Manual{});
    /// The same for `prefix`1.pdf and so on.
    QList<DocumentId> addMany(const QByteArray& prefix, int count);

    /// Lets the engine see the commands given so far, and do all that it can without time passing.
    void runUntilIdle();
    void pull(const QList<DocumentId>& ids);
    /// Returns once `site` has been asked, for a transfer that is going to stall.
    void startPull(DocumentId id);
    /// One leap, after which the engine does what its own timers tell it to.
    void advance(Duration length);
    /// Goes from deadline to deadline until no pull is left; false if some still are after `most`.
    [[nodiscard]] bool drain(Duration most = 6h);
    /// Replaces the engine. One that is running is destroyed without a stop, as by a crash.
    void restart(EngineOptions options = {.seed = 1});
    void stop();

    DocumentRow row(DocumentId id) const { return queries.documentRows({id}).at(0); }
    QList<Hold> holds() const { return queries.status().holds; }
    /// The causes of the holds: "throttled, archive".
    QString holdCauses() const;
    /// The numbered attempts, each as its error code or else its outcome: "1 http_503, 2 stored".
    QString history(DocumentId id) const;
    /// The document's latest dead letter.
    DeadLetter letter(DocumentId id) const;
    QList<DeadLetterId> letters(std::optional<DeadLetterState> state = {}) const;
    /// "opened, requeued, resolved".
    QString events(DeadLetterId id) const;
    /// The file of the current revision; empty if there is none.
    QByteArray stored(DocumentId id) const;
    /// All but the working folder's, relative to the archive and sorted.
    QStringList archiveFiles() const;

private:
    Duration timeToNextDeadline() const;
};

} // namespace pulldesk::test
