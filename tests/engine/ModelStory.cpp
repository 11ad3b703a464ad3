#include "tests/engine/ModelStory.h"

#include <QAbstractEventDispatcher>
#include <QDir>

namespace pulldesk::test {

Story::Story(quint32 seed, int spareSlots)
    : m_random(seed)
    , m_slotsPerHost(1 + roll(3) + spareSlots)
    , m_sources(m_rig, {seed, m_slotsPerHost > 1, roll(2) == 0})
{
    m_rig.setPolicy({.maxAttempts = m_cap, .jitter = Jitter(roll(3))});
    m_rig.changeSettings([this](Settings& settings) { settings.maxPerHost = m_slotsPerHost; });
    for (Published& source : m_sources.documents) {
        if (source.isAtVendor || roll(5) > 0)
            publish(source);
    }
    const AccountId account = must(m_rig.desk.accounts.save(m_sources.vendorAccount())).id;
    const WatchRequest watch{account, {u"1"_s, u"Depot"_s}, {{DocumentType::Other, {}}}, Manual{}, false};
    m_listing = must(m_rig.desk.watches.save(watch)).types.at(0).listing;
    m_rig.pull({m_listing});

    QList<DocumentId> listed = m_rig.queries.documentIds({});
    QCOMPARE(listed.size(), ModelSources::vendorFileCount);
    m_sources.faultPercent = 20 + roll(40);
    for (Published& source : m_sources.documents) {
        const DocumentId id = source.isAtVendor ? listed.takeFirst() : m_rig.track(source.site->url(source.path));
        askFor(m_documents.emplace_back(Tracked{&source, id}));
    }
}

void Story::publish(Published& source)
{
    // Few labels, so that the same and older bytes come back under new ETags.
    m_sources.publish(source, pdf(source.path + QByteArray::number(roll(3)), qsizetype(roll(2)) * 300'000));
}

void Story::askFor(Tracked& document)
{
    must(m_rig.desk.queue.pull({document.id}));
    ++document.pullsAskedFor;
}

void Story::triage()
{
    const QList<DeadLetterId> letters = m_rig.letters();
    const QList<DeadLetterId> chosen = letters.mid(roll(int(letters.size()) + 1), 3);
    TriageCommands& commands = m_rig.desk.triage;
    switch (roll(5)) {
    case 0:
        must(commands.dismiss(chosen, u"Not needed"_s));
        break;
    case 1:
        must(commands.snooze(chosen, m_rig.clock.now() + 1min));
        break;
    case 2:
        must(commands.restore(chosen));
        break;
    default:
        must(commands.requeue(chosen, roll(2) * 30s));
    }
}

void Story::handOver(Tracked& document)
{
    const DeadLetter letter = m_rig.letter(document.id);
    if (!letter.live)
        return;
    ++document.pullsAskedFor;
    // A vendor's list would go on vouching for what was accepted, which the model has no way to tell from a fault.
    if (!letter.refusedName.isEmpty() && !document.source->isAtVendor) {
        must(m_rig.desk.triage.acceptRefused(letter.id));
        return;
    }
    const QString path = m_rig.scratchPath(u"by hand.pdf"_s);
    const QByteArrayList& versions = document.source->versions;
    writeFile(path,
              versions.isEmpty() || roll(2) == 0 ? pdf("By hand " + QByteArray::number(++m_writes)) : versions.last());
    must(m_rig.desk.triage.resolveWith(letter.id, path));
}

void Story::damage(Tracked& document)
{
    const QList<Revision> revisions = m_rig.queries.revisions(document.id);
    if (revisions.isEmpty())
        return;
    const QString path = m_rig.archivePath(revisions.last().path);
    QByteArray content = readFile(path);
    m_edits.removeOne(content);
    document.wasDamaged = true;
    document.checkBeforeDamage = m_rig.row(document.id).document.lastCheckedAt;

    const QByteArray mark = "edit " + QByteArray::number(++m_writes) + ' ';
    switch (roll(5)) {
    case 0:
        QFile::remove(path);
        return;
    case 1:
        content.clear();
        break;
    case 2:
        m_edits << content.append(mark);
        break;
    case 3:
        m_edits << content.replace(0, mark.size(), mark);
        break;
    default:
        content = readFile(m_rig.archivePath(revisions.at(roll(int(revisions.size()))).path));
        if (content.contains("edit "))
            m_edits << content;
    }
    overwrite(path, content);
}

void Story::setClock()
{
    // While no engine runs, a clock that is put forward cannot be told from time that has passed.
    if (roll(3) == 0) {
        m_rig.stop();
        m_rig.clock.setBy(-roll(10) * 1min - 7ms);
        return restart();
    }
    m_rig.clock.setBy((roll(2) == 0 ? -1 : 1) * (1 + roll(2000)) * 37min);
}

// The share goes for a while, and leaves its mount point.
void Story::unmount()
{
    const QString archive = m_rig.scratchPath(u"archive"_s);
    const QString share = m_rig.scratchPath(u"share"_s);
    QVERIFY(QDir().rename(archive, share));
    writeFile(m_rig.archivePath(u".directory"_s), "stray");
    askFor(anyDocument());
    m_rig.runUntilIdle();
    m_rig.advance(30s);
    QCOMPARE(m_rig.queries.documentIds({.health = {Health::Current}}).size(), 0);
    QCOMPARE(QDir(archive).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot), {u".directory"_s});
    QVERIFY(QDir(archive).removeRecursively() && QDir().rename(share, archive));
    m_rig.advance(2s);
}

// Pulls everything, and breaks in after a random number of events.
void Story::disturb()
{
    for (Tracked& document : m_documents)
        askFor(document);
    const int faultPercent = m_sources.faultPercent;
    m_sources.whileCutOff([this] {
        m_rig.engine->wake();
        awaitEvents(roll(70));
        switch (Tracked& victim = anyDocument(); roll(5)) {
        case 0:
            must(m_rig.desk.queue.cancel({victim.id}));
            askFor(victim);
            break;
        case 1:
            m_rig.stop();
            break;
        default:
            m_rig.engine.reset();
        }
        m_sources.faultPercent = 0;
        readLastRequests();
    });
    if (!isRunning())
        restart();
    m_rig.runUntilIdle();
    m_sources.faultPercent = faultPercent;
}

void Story::awaitEvents(int count)
{
    waitUntil([&] { return count-- == 0 || m_rig.engine->isIdle(); });
}

// Those of an engine that has ended may still lie in the sockets, and it hears no answer to them.
void Story::readLastRequests()
{
    while (!isRunning() && QAbstractEventDispatcher::instance()->processEvents(QEventLoop::AllEvents)) {
    }
}

void Story::splitDownload()
{
    Tracked& document = m_documents[roll(ModelSources::linkCount)];
    const auto nextVersion = [this] { return noisyPdf(m_random.generate(), ModelSources::largeSize); };
    m_sources.publish(*document.source, nextVersion());
    m_rig.runUntilIdle();
    const QString part =
        m_rig.queries.archive().workingPath(m_rig.queries.archive().partName(m_rig.row(document.id).document));
    const int faultPercent = m_sources.faultPercent;
    m_sources.whileCutOff([&] {
        m_sources.stallNextLargeFile();
        askFor(document);
        m_rig.engine->wake();
        waitUntil([&] {
            const qint64 size = QFileInfo(part).size();
            return m_rig.engine->isIdle() || (m_sources.hasStalled() && size > 0 && size <= ModelSources::stallsAfter);
        });
        // The engine sees that the line is slow. Its segments may all be refused, so only a calm source waits for one.
        const int servedBefore = m_sources.segmentsServed();
        m_rig.clock.advance(100ms);
        if (faultPercent == 0)
            waitUntil([&] { return m_sources.segmentsServed() > servedBefore; });
        for (int turns = roll(2000); turns > 0; --turns)
            QCoreApplication::processEvents();

        const int twist = roll(3);
        if (twist == 0)
            ModelSources::replace(*document.source, nextVersion());
        m_sources.release();
        if (twist == 1) {
            m_rig.engine.reset();
            m_sources.faultPercent = 0;
            readLastRequests();
        } else {
            m_rig.runUntilIdle();
        }
    });
    if (!isRunning())
        restart();
    m_sources.faultPercent = faultPercent;
    m_rig.clock.advance(1ms);
    askFor(document);
    m_rig.runUntilIdle();
}

void Story::splitDownloadInPeace()
{
    const int faultPercent = std::exchange(m_sources.faultPercent, 0);
    m_rig.runUntilIdle();
    splitDownload();
    m_sources.faultPercent = faultPercent;
}

void Story::act()
{
    Tracked& document = anyDocument();
    switch (roll(20)) {
    case 0:
    case 1:
    case 2:
        publish(*document.source);
        askFor(document);
        break;
    case 3:
    case 4:
        askFor(document);
        break;
    case 5:
    case 6:
        triage();
        break;
    case 7:
        handOver(document);
        break;
    case 8:
    case 9:
        damage(document);
        m_rig.clock.advance(1ms);
        if (roll(2) == 0)
            askFor(document.source->isAtVendor ? m_documents.last() : document);
        break;
    case 10:
        m_sources.siteDown = m_sources.siteDown ? nullptr : document.source->site;
        break;
    case 11:
        restart();
        break;
    case 12:
        publish(*document.source);
        disturb();
        break;
    case 13:
        roll(3) == 0 ? unmount() : setClock();
        break;
    default:
        m_rig.advance(Duration(roll(2) == 0 ? roll(5'000) : roll(150'000)));
    }
    m_rig.runUntilIdle();
}

void Story::calmDown()
{
    m_sources.faultPercent = 0;
    m_sources.siteDown = nullptr;
    QVERIFY2(m_rig.drain(3h), "Pulls are left over");
    QCOMPARE(m_rig.letters(DeadLetterState::Requeued).size(), 0);
}

} // namespace pulldesk::test
