#include "tests/engine/ModelStory.h"

#include <QCache>
#include <QCryptographicHash>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr int usualSeeds = 12;
constexpr int actionCount = 60;

QString sha256Of(const QByteArray& content)
{
    // The same few files are hashed after every step.
    static QCache<QByteArray, QString> known(200);
    if (!known.contains(content))
        known.insert(content, new QString(QString::fromLatin1(
                                  QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex())));
    return *known[content];
}

void checkIsCurrent(Story& story, const Tracked& document, const DocumentRow& row)
{
    QVERIFY2(row.revision && row.document.lastCheckedAt, document.says("is current without a file or a check"));
    const QString& sha256 = row.revision->sha256;
    if (row.document.lastCheckedAt != document.checkBeforeDamage)
        QVERIFY2(sha256Of(readFile(story.rig().archivePath(row.revision->path))) == sha256,
                 document.says("is current, but its file is damaged"));

    const Published& source = *document.source;
    const auto isAtCheck = [&](const Published::Answer& answer) { return answer.at == row.document.lastCheckedAt; };
    const auto check = std::find_if(source.answers.crbegin(), source.answers.crend(), isAtCheck);
    QVERIFY2(check != source.answers.crend(), document.says("has a check without an answer"));

    // A vendor may hand out a later version than it listed, which is the only way to be ahead of the check.
    const auto isStored = [&](const QByteArray& content) {
        return row.revision->size == content.size() && sha256Of(content) == sha256;
    };
    const auto isOnRecord = [&](const Published::Answer& told) {
        return source.isAtVendor ? std::ranges::any_of(source.versions.mid(told.version), isStored)
                                 : isStored(told.content);
    };
    QVERIFY2(isOnRecord(*check), document.says("is current with other bytes than its source served"));
    for (auto later = check.base(); later != source.answers.cend(); ++later)
        QVERIFY2(!later->isGenuine || !later->wasHeard || isOnRecord(*later),
                 document.says("is current, but a newer version is known"));
}

void checkCurrentIsCurrent(Story& story)
{
    const QList<DocumentRow> rows =
        story.rig().queries.documentRows(story.rig().queries.documentIds({.health = {Health::Current}}));
    for (const DocumentRow& row : rows)
        checkIsCurrent(story, *std::ranges::find(story.documents(), row.document.id, &Tracked::id), row);

    // A filter takes short cuts, and must find just what the rows say.
    const Queries& queries = story.rig().queries;
    QMap<Health, QList<DocumentId>> byHealth;
    for (const DocumentRow& row : queries.documentRows(queries.documentIds({})))
        byHealth[row.health] << row.document.id;
    for (auto each = byHealth.cbegin(); each != byHealth.cend(); ++each)
        QCOMPARE(queries.documentIds({.health = {each.key()}}), each.value());
}

void checkEachIsStoredOrDeadLettered(Story& story)
{
    for (const Tracked& document : story.documents()) {
        // Each new version was followed by a pull.
        const auto revision = story.rig().row(document.id).revision;
        const QByteArrayList& versions = document.source->versions;
        const bool upToDate = revision && !versions.isEmpty() && revision->sha256 == sha256Of(versions.last());
        const bool wasHandedOver = revision && (revision->unconfirmed || revision->source == RevisionSource::Accepted);
        const bool hasFailed = story.rig().row(document.id).deadLetter
                               || (document.source->isAtVendor && story.rig().row(story.listing()).deadLetter);
        QVERIFY2(upToDate || wasHandedOver || hasFailed, document.says("is neither stored nor a dead letter"));
    }
}

void checkAllCatchUp(Story& story)
{
    story.rig().clock.advance(1ms);
    for (Tracked& document : story.documents())
        story.askFor(document);
    QVERIFY(story.rig().drain(3h));
    for (const Tracked& document : story.documents()) {
        const Health health = story.rig().row(document.id).health;
        const QByteArrayList& versions = document.source->versions;
        if (health == Health::Changed)
            QVERIFY2(document.wasDamaged && story.rig().stored(document.id) != versions.value(versions.size() - 1),
                     document.says("is not changed"));
        else if (versions.isEmpty())
            QVERIFY2(health != Health::Current, document.says("is current, but was never published"));
        else if (const auto revision = story.rig().row(document.id).revision; revision && revision->unconfirmed)
            QVERIFY2(health == Health::ByHand || (document.wasDamaged && isGap(health)),
                     document.says("has lost its file by hand without a word"));
        else
            QVERIFY2(health == Health::Current && story.rig().stored(document.id) == versions.last(),
                     document.says("did not catch up"));
    }
}

void checkCaps(Story& story)
{
    const QList<DeadLetterEvent> events = story.rig().queries.events();
    for (const Tracked& document : story.documents()) {
        qint64 recorded = 0;
        qint64 pulls = 0;
        int previous = 0;
        bool followsFold = false;
        for (const Attempt& attempt : story.rig().queries.attempts(document.id)) {
            recorded += attempt.count;
            QVERIFY2(attempt.number <= story.cap(), document.says("was tried beyond its cap"));
            if (attempt.outcome != Outcome::Failed || attempt.message.contains("probe"_L1))
                continue;
            pulls += attempt.number == 1 || (attempt.number != previous + 1 && !followsFold) ? 1 : 0;
            previous = attempt.number;
            followsFold = attempt.count > 1;
        }
        // Each pass of a list gives its files a pull, and each of those has several requests.
        if (document.source->isAtVendor)
            continue;
        const auto requeues = std::ranges::count_if(events, [&](const DeadLetterEvent& event) {
            return event.document == document.id && event.action == DeadLetterAction::Requeued;
        });
        QVERIFY2(pulls <= document.pullsAskedFor + requeues, document.says("had a budget that nobody gave it"));
        QVERIFY2(document.source->site->count(document.source->path) - document.source->rangesOfLargeFile <= recorded,
                 document.says("was tried off the record"));
    }
}

void checkArchive(Story& story)
{
    QStringList others = story.rig().archiveFiles();
    QByteArrayList lostEdits = story.edits();
    for (const QString& path : std::as_const(others))
        lostEdits.removeAll(readFile(story.rig().archivePath(path)));
    QCOMPARE(lostEdits.size(), 0);

    for (const Tracked& document : story.documents()) {
        QStringList published;
        for (const QByteArray& content : document.source->versions)
            published << sha256Of(content);
        QString previous;
        qsizetype version = 0;
        for (const Revision& revision : story.rig().queries.revisions(document.id)) {
            const bool isThere = others.removeOne(revision.path);
            const bool isIntact = sha256Of(readFile(story.rig().archivePath(revision.path))) == revision.sha256;
            QVERIFY2(isIntact || (document.wasDamaged && (revision.current || !isThere)),
                     document.says("has other bytes under a revision"));
            QVERIFY2(std::exchange(previous, revision.sha256) != revision.sha256, document.says("repeats a revision"));
            if (revision.source == RevisionSource::Pulled)
                version = published.indexOf(revision.sha256, version);
            QVERIFY2(version >= 0, document.says("has a revision that was not published, or not in that order"));
        }
    }
    others.removeIf([](const QString& path) { return path.contains(" (changed"_L1); });
    QCOMPARE(others, QStringList());
}

using Steps = QList<std::function<void(Story&)>>;

void tell(Story& story, Steps steps)
{
    steps << &Story::calmDown << checkArchive << checkEachIsStoredOrDeadLettered << checkAllCatchUp << checkArchive
          << checkCaps;
    for (const auto& step : std::as_const(steps)) {
        if (!QTest::currentTestFailed())
            step(story);
        if (!QTest::currentTestFailed())
            checkCurrentIsCurrent(story);
    }
}

void addSeeds()
{
    QTest::addColumn<int>("seed");
    const int asked = qEnvironmentVariableIntValue("PULLDESK_SEEDS");
    for (int seed = 1; seed <= (asked > 0 ? asked : usualSeeds); ++seed)
        QTest::addRow("seed-%d", seed) << seed;
}

} // namespace

/// PULLDESK_SEEDS=500 runs so many seeds. A failure names its row, which runs alone as `keepsItsPromises:seed-7`.
class TestModel : public QObject
{
    Q_OBJECT

private slots:
    void keepsItsPromises_data()
    {
        addSeeds();
        QTest::newRow("a later pull within a vendor's wait, and a clock that is put forward") << 190;
        QTest::newRow("a refused file is accepted after a later attempt") << 1254;
    }
    void keepsItsPromises()
    {
        QFETCH(int, seed);
        Story story(seed);
        tell(story, Steps(actionCount, &Story::act));
    }

    void keepsThemWithSegments_data() { addSeeds(); }
    void keepsThemWithSegments()
    {
        QFETCH(int, seed);
        Story story(seed, 2);
        Steps steps{&Story::splitDownloadInPeace};
        for (int round = 0; round < 4; ++round)
            steps << Steps(4, &Story::act) << &Story::splitDownload;
        tell(story, steps);
        QVERIFY(story.segmentsServed() > 0);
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
