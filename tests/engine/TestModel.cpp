#include "tests/support/EngineFixture.h"

#include <QCryptographicHash>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr int usualSeeds = 12;
constexpr int documentCount = 8;
constexpr int actionCount = 60;

/// What is known of one document without asking the engine.
struct Tracked
{
    Site* site = nullptr;
    QByteArray path;
    DocumentId id;
    QByteArrayList versions; ///< As they were published, no two neighbours alike.
    int pullsAskedFor = 0;
};

/// A wait that a site has named, for one path or for all.
struct NamedWait
{
    const Site* site = nullptr;
    QByteArray path;
    Instant from;
    Instant until;
};

/// One seed's story: a person and two unreliable sites act at random. The seed fixes the actions and the faults,
/// though not how threads interleave.
class Story
{
public:
    explicit Story(quint32 seed);

    void act();
    /// Ends the faults, and lets the engine finish.
    void calmDown();
    void checkEachIsStoredOrDeadLettered();
    void checkAllCatchUp();
    void checkCaps();
    void checkArchive();

private:
    int roll(int sides) { return m_random.bounded(sides); }
    std::optional<demo::Reply> answer(Site& site, const demo::Request& request);
    void checkWaits(const Site& site, const QByteArray& path);
    void publish(Tracked& document);
    void askFor(Tracked& document);
    void triage();
    void disturb();

    quint32 m_seed;
    QRandomGenerator m_random;
    int m_cap = 1 + roll(5);
    int m_slotsPerHost = 1 + roll(3);
    int m_faultPercent = 20 + roll(40);
    QList<Tracked> m_documents;
    QList<NamedWait> m_waits;
    const Site* m_siteDown = nullptr;
    EngineFixture m_rig;
};

Story::Story(quint32 seed)
    : m_seed(seed)
    , m_random(seed)
{
    m_rig.setPolicy({.maxAttempts = m_cap, .jitter = Jitter(roll(3))});
    m_rig.changeSettings([this](Settings& settings) { settings.maxPerHost = m_slotsPerHost; });
    for (Site* site : {&m_rig.site, &m_rig.otherSite})
        site->setFault([this, site](const demo::Request& request) { return answer(*site, request); });

    for (int i = 0; i < documentCount; ++i) {
        // Namesakes, so that they contend for names in the archive.
        Tracked document{i < 5 ? &m_rig.site : &m_rig.otherSite,
                         '/' + QByteArray::number(i) + (i % 2 == 0 ? "/plan.pdf" : "/detail.pdf")};
        document.id = m_rig.track(document.site->url(document.path));
        if (roll(5) > 0)
            publish(document);
        askFor(m_documents.emplace_back(document));
    }
}

std::optional<demo::Reply> Story::answer(Site& site, const demo::Request& request)
{
    checkWaits(site, request.path());
    if (m_siteDown == &site)
        return demo::Reply{502};

    const std::array<quint32, 3> seeds{m_seed, quint32(request.path().at(1)), quint32(request.nth)};
    QRandomGenerator dice(seeds.data(), seeds.size());
    if (dice.bounded(100) >= m_faultPercent)
        return std::nullopt;

    const auto namingAWait = [&](int status, const QByteArray& path) {
        const std::chrono::seconds length(1 + dice.bounded(120));
        m_waits << NamedWait{&site, path, m_rig.clock.now(), m_rig.clock.now() + length};
        return retryAfter(status, length);
    };
    demo::Reply cut = site.serve(request);
    cut.cutAfter = cut.body.size() / 2;
    switch (dice.bounded(10)) {
    case 0:
        return namingAWait(429, {});
    case 1:
        return namingAWait(503, {});
    case 2:
        return namingAWait(500, request.path());
    case 3:
        return demo::Reply{403};
    case 4:
        return demo::Reply{.body = "<html><body>Please sign in</body></html>"};
    case 5:
        return demo::Reply{.raw = ""};
    case 6:
        return demo::Reply{.body = site.content(request.path()).left(400)};
    case 7:
        return demo::Reply{504};
    default:
        return cut;
    }
}

void Story::checkWaits(const Site& site, const QByteArray& path)
{
    const Instant now = m_rig.clock.now();
    for (const NamedWait& wait : std::as_const(m_waits)) {
        const bool applies = wait.site == &site && (wait.path.isEmpty() || wait.path == path);
        const bool mayHaveCrossed = now == wait.from && wait.path.isEmpty() && m_slotsPerHost > 1;
        QVERIFY2(!applies || mayHaveCrossed || now >= wait.until, path + " was asked for inside a vendor's wait");
    }
}

void Story::publish(Tracked& document)
{
    // Few labels, so that the same and older bytes come back under new ETags.
    const QByteArray content = pdf(document.path + QByteArray::number(roll(3)), qsizetype(roll(2)) * 300'000);
    document.site->put(document.path, content);
    if (!document.versions.endsWith(content))
        document.versions << content;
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

// Pulls everything, and breaks in after a random number of events.
void Story::disturb()
{
    for (Tracked& document : m_documents)
        askFor(document);
    const QList<NamedWait> heard = m_waits;
    m_rig.engine->wake();
    waitUntil([this, events = roll(50)]() mutable { return events-- == 0 || m_rig.engine->isIdle(); });

    Tracked& victim = m_documents[roll(documentCount)];
    switch (roll(5)) {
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

    // A reply that was cut off may never have been read, so the waits named just now bind nobody.
    const int faultPercent = std::exchange(m_faultPercent, 0);
    m_waits = heard;
    if (!m_rig.engine || !m_rig.engine->isRunning())
        m_rig.restart({.seed = m_random.generate()});
    m_rig.runUntilIdle();
    m_faultPercent = faultPercent;
}

void Story::act()
{
    m_rig.runUntilIdle();
    Tracked& document = m_documents[roll(documentCount)];
    switch (roll(12)) {
    case 0:
    case 1:
        publish(document);
        askFor(document);
        break;
    case 2:
        askFor(document);
        break;
    case 3:
    case 4:
        triage();
        break;
    case 5:
        m_siteDown = m_siteDown ? nullptr : document.site;
        break;
    case 6:
        m_rig.restart({.seed = m_random.generate()});
        break;
    case 7:
        publish(document);
        disturb();
        break;
    default:
        m_rig.advance(Duration(roll(2) == 0 ? roll(5'000) : roll(150'000)));
    }
}

void Story::calmDown()
{
    m_faultPercent = 0;
    m_siteDown = nullptr;
    QVERIFY2(m_rig.drain(1h), "Pulls are left over");
    QCOMPARE(m_rig.letters(DeadLetterState::Requeued).size(), 0);
}

void Story::checkEachIsStoredOrDeadLettered()
{
    for (const Tracked& document : std::as_const(m_documents)) {
        // Each new version was followed by a pull.
        const bool upToDate = !document.versions.isEmpty() && m_rig.stored(document.id) == document.versions.last();
        QVERIFY2(upToDate || m_rig.letter(document.id).live, document.path + " is neither stored nor a dead letter");
    }
}

void Story::checkAllCatchUp()
{
    for (Tracked& document : m_documents)
        askFor(document);
    QVERIFY(m_rig.drain(1h));
    for (const Tracked& document : std::as_const(m_documents)) {
        QVERIFY2(m_rig.stored(document.id) == document.site->content(document.path), document.path);
        QCOMPARE(m_rig.letter(document.id).live, document.versions.isEmpty());
    }
}

void Story::checkCaps()
{
    const QList<DeadLetterEvent> events = m_rig.queries.events();
    for (const Tracked& document : std::as_const(m_documents)) {
        qint64 recorded = 0;
        qint64 pulls = 0;
        int previous = 0;
        for (const Attempt& attempt : m_rig.queries.attempts(document.id)) {
            recorded += attempt.count;
            QVERIFY2(attempt.number <= m_cap, document.path + " was tried beyond its cap");
            if (attempt.outcome == Outcome::Failed && !attempt.message.contains("probe"_L1))
                pulls += std::exchange(previous, attempt.number) + 1 != attempt.number || attempt.number == 1 ? 1 : 0;
        }
        const auto requeues = std::ranges::count_if(events, [&](const DeadLetterEvent& event) {
            return event.document == document.id && event.action == DeadLetterAction::Requeued;
        });
        QVERIFY2(pulls <= document.pullsAskedFor + requeues, document.path + " had a budget that nobody gave it");
        QVERIFY2(document.site->count(document.path) <= recorded, document.path + " was tried off the record");
    }
}

void Story::checkArchive()
{
    QStringList paths;
    for (const Tracked& document : std::as_const(m_documents)) {
        QString previous;
        qsizetype version = -1;
        for (const Revision& revision : m_rig.queries.revisions(document.id)) {
            const QByteArray content = readFile(m_rig.archivePath(revision.path));
            QCOMPARE(QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex(), revision.sha256.toLatin1());
            QVERIFY2(std::exchange(previous, revision.sha256) != revision.sha256,
                     document.path + " repeats a revision");
            version = document.versions.indexOf(content, version + 1);
            QVERIFY2(version >= 0, document.path + " has a revision that was not published, or not in that order");
            paths << revision.path;
        }
    }
    paths.sort();
    QCOMPARE(m_rig.archiveFiles(), paths);
}

} // namespace

/// PULLDESK_SEEDS=500 runs so many seeds. A failure names its row, which runs alone as `keepsItsPromises:seed-7`.
class TestModel : public QObject
{
    Q_OBJECT

private slots:
    void keepsItsPromises_data()
    {
        QTest::addColumn<int>("seed");
        const int asked = qEnvironmentVariableIntValue("PULLDESK_SEEDS");
        for (int seed = 1; seed <= (asked > 0 ? asked : usualSeeds); ++seed)
            QTest::addRow("seed-%d", seed) << seed;
    }
    void keepsItsPromises()
    {
        QFETCH(int, seed);
        Story story(seed);
        QList<void (Story::*)()> steps(actionCount, &Story::act);
        steps << &Story::calmDown << &Story::checkArchive << &Story::checkEachIsStoredOrDeadLettered
              << &Story::checkAllCatchUp << &Story::checkArchive << &Story::checkCaps;
        for (const auto step : std::as_const(steps)) {
            if (!QTest::currentTestFailed())
                (story.*step)();
        }
    }
};

int main(int argc, char* argv[])
{
    // Qt Test gives all rows together five minutes. Every wait here has a limit of its own.
    qputenv("QTEST_FUNCTION_TIMEOUT", "2000000000");
    const QCoreApplication application(argc, argv);
    TestModel test;
    return QTest::qExec(&test, argc, argv);
}

#include "TestModel.moc"
