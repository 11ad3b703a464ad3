#include "tests/support/EngineFixture.h"

#include <QDirIterator>
#include <QLoggingCategory>
#include <QSignalSpy>
#include <QTimer>

namespace pulldesk::test {

QByteArray readFile(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeFile(const QString& path, const QByteArray& content)
{
    QVERIFY(QDir().mkpath(QFileInfo(path).path()));
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly));
    QCOMPARE(file.write(content), content.size());
}

void overwrite(const QString& path, const QByteArray& content)
{
    const QDateTime time = std::max(QFileInfo(path).lastModified(), QDateTime::currentDateTime()).addSecs(2);
    writeFile(path, content);
    setFileTime(path, time);
}

void setFileTime(const QString& path, const QDateTime& time)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::ReadWrite) && file.setFileTime(time, QFileDevice::FileModificationTime));
}

// QTest::qWaitFor sleeps between looks, which thousands of short waits cannot afford.
void waitUntil(const std::function<bool()>& condition)
{
    QTimer patience;
    patience.setSingleShot(true);
    patience.start(1min);
    while (!QTest::currentTestFailed() && !condition()) {
        QVERIFY2(patience.isActive(), "The engine did not get there.");
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
}

void failOnTrouble(Engine& engine)
{
    QObject::connect(&engine, &Engine::troubled, &engine, [](const QString& message) { QFAIL(qPrintable(message)); });
}

EngineFixture::EngineFixture()
    : folder(database.makeFolder(scratchPath(u"data"_s)))
    , desk(folder, clock, u"controller"_s)
{
    QLoggingCategory::setFilterRules(u"pulldesk.*.info=false\npulldesk.*.warning=false\ncore.accounts=false"_s);
    changeSettings([this](Settings& settings) {
        settings.archiveDir = archivePath();
        settings.proxy.mode = ProxyChoice::Mode::None;
        settings.secretStorage = SecretStorage::File;
    });
    restart();
}

void EngineFixture::setPolicy(const PolicyFields& fields)
{
    QList<std::pair<DocumentType, RetryPolicy>> policies;
    for (const DocumentType type : allOf<DocumentType>())
        policies.emplace_back(type, must(RetryPolicy::create(fields)));
    must(desk.settings.savePolicies(policies));
}

void EngineFixture::changeSettings(const std::function<void(Settings&)>& change)
{
    Settings settings = desk.settings.current();
    change(settings);
    must(desk.settings.save(settings));
}

DocumentId EngineFixture::track(const QUrl& url, const Schedule& schedule)
{
    return must(desk.documents.add(
                    {.url = url, .type = DocumentType::Rfi, .project = u"Clinic"_s, .schedule = schedule}))
        .document.id;
}

DocumentId EngineFixture::add(const QByteArray& path, const Schedule& schedule)
{
    site.put(path, pdf(path));
    return track(site.url(path), schedule);
}

QList<DocumentId> EngineFixture::addMany(const QByteArray& prefix, int count)
{
    QList<DocumentId> ids;
    for (int i = 1; i <= count; ++i)
        ids << add(prefix + QByteArray::number(i) + ".pdf");
    return ids;
}

void EngineFixture::runUntilIdle()
{
    engine->wake();
    waitUntil([this] { return engine->isIdle(); });
}

void EngineFixture::pull(const QList<DocumentId>& ids)
{
    must(desk.queue.pull(ids));
    runUntilIdle();
}

void EngineFixture::startPull(DocumentId id)
{
    const qsizetype before = site.requests().size();
    must(desk.queue.pull({id}));
    engine->wake();
    waitUntil([&] { return site.requests().size() > before; });
}

void EngineFixture::advance(Duration length)
{
    clock.advance(length);
    waitUntil([this] { return engine->isIdle(); });
}

Duration EngineFixture::timeToNextDeadline() const
{
    std::optional<Instant> next;
    for (const PullRow& row : queries.pullRows(queries.pullIds())) {
        for (const auto time : {std::optional(row.pull.dueAt), row.hold ? row.hold->until : std::nullopt}) {
            if (time > clock.now())
                next = earliest({next, time});
        }
    }
    return next ? *next - clock.now() : 1min;
}

bool EngineFixture::drain(Duration most)
{
    runUntilIdle();
    for (const Instant end = clock.now() + most; !queries.pullIds().isEmpty(); advance(timeToNextDeadline())) {
        if (clock.now() >= end || QTest::currentTestFailed())
            return false;
    }
    return true;
}

void EngineFixture::restart(EngineOptions options)
{
    engine.reset();
    engine = std::make_unique<Engine>(folder, clock, patient(options));
    failOnTrouble(*engine);
    QVERIFY(engine->start());
    runUntilIdle();
}

void EngineFixture::stop()
{
    const QSignalSpy stopped(engine.get(), &Engine::stopped);
    engine->stop();
    waitUntil([&] { return !stopped.isEmpty(); });
}

QString EngineFixture::holdCauses() const
{
    QStringList causes;
    for (const Hold& hold : holds())
        causes << keyOf(hold.cause);
    return causes.join(u", ");
}

QString EngineFixture::history(DocumentId id) const
{
    QStringList lines;
    for (const Attempt& attempt : queries.attempts(id)) {
        lines << u"%1 %2"_s.arg(attempt.number)
                     .arg(attempt.errorCode ? attempt.errorCode->toString() : keyOf(attempt.outcome));
    }
    return lines.join(u", ");
}

DeadLetter EngineFixture::letter(DocumentId id) const
{
    DeadLetter latest{.state = DeadLetterState::Resolved, .live = false};
    for (const DeadLetterRow& row : queries.deadLetterRows(letters())) {
        if (row.document.id == id)
            latest = row.letter;
    }
    return latest;
}

QList<DeadLetterId> EngineFixture::letters(std::optional<DeadLetterState> state) const
{
    return queries.deadLetterIds({.state = state});
}

QString EngineFixture::events(DeadLetterId id) const
{
    QStringList actions;
    for (const DeadLetterEvent& event : queries.deadLetterDetail(id).value_or(DeadLetterDetail{}).events)
        actions << keyOf(event.action);
    return actions.join(u", ");
}

QByteArray EngineFixture::stored(DocumentId id) const
{
    const auto revision = row(id).revision;
    return revision ? readFile(archivePath(revision->path)) : QByteArray();
}

QStringList EngineFixture::archiveFiles() const
{
    const QDir root(archivePath());
    QStringList files;
    for (QDirIterator entry(root.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();)
        files << root.relativeFilePath(entry.next());
    files.removeIf([](const QString& file) { return file.startsWith(".pulldesk/"_L1); });
    files.sort();
    return files;
}

} // namespace pulldesk::test
