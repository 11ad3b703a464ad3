#include "tests/ui/WindowFixture.h"

#include <QCryptographicHash>
#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QString fixturePath(const QString& name)
{
    return QDir(QStringLiteral(RELEASED_FIXTURE)).filePath(name);
}

QJsonObject fixtureJson(const QString& name)
{
    return QJsonDocument::fromJson(readFile(fixturePath(name))).object();
}

/// Stands in for all of the fixture's hosts, as the proxy. scene.py does the same for the command line.
class Vendors
{
public:
    Vendors()
    {
        const QJsonObject served = fixtureJson(u"served.json"_s);
        for (auto entry = served.begin(); entry != served.end(); ++entry)
            bodies.insert(entry.key().toUtf8(), entry->toString().toUtf8());
    }

    ProxyChoice proxy() const
    {
        return {ProxyChoice::Mode::Manual, m_server.url().host(), quint16(m_server.url().port())};
    }

    QHash<QByteArray, QByteArray> bodies; ///< By address.
    QMap<QString, qsizetype> bytesSent;   ///< Of each document, by its file name.

private:
    demo::Reply answer(const demo::Request& request)
    {
        const QByteArray body = bodies.value(request.path());
        if (body.isEmpty())
            return {404};
        const QByteArray etag = '"' + QCryptographicHash::hash(body, QCryptographicHash::Sha256).toHex().left(16) + '"';
        const bool isDocument = request.path().endsWith(".pdf");
        demo::Reply reply = demo::serveFile(request, body, etag, isDocument ? "application/pdf" : "application/json");
        if (isDocument && !reply.body.isEmpty())
            bytesSent[QUrl::fromEncoded(request.path()).fileName()] += reply.body.size();
        return reply;
    }

    demo::LoopbackServer m_server{[this](const demo::Request& request) { return answer(request); }};
};

void copyFolder(const QDir& from, const QDir& to)
{
    for (QDirIterator files(from.path(), QDir::Files | QDir::Hidden, QDirIterator::Subdirectories); files.hasNext();) {
        const QString target = to.filePath(from.relativeFilePath(files.next()));
        QDir().mkpath(QFileInfo(target).path());
        writeFile(target, readFile(files.filePath()));
        QFile::setPermissions(target, QFile::ReadOwner | QFile::WriteOwner);
    }
}

/// The released data folder, opened two days after it was last used.
DataFolder releasedFolder(const QString& path, LeapingClock& clock, const ProxyChoice& proxy)
{
    const QString madeAt = fixtureJson(u"made.json"_s)[u"at"].toString();
    clock.leap(toInstant(QDateTime::fromString(madeAt, Qt::ISODateWithMs)) + 48h - clock.now());
    copyFolder(fixturePath(u"data"_s), path);
    DataFolder folder(path);
    must(folder.prepare());
    Desk desk(folder, clock);
    Settings settings = desk.settings.current();
    settings.proxy = proxy;
    must(desk.settings.save(settings));
    return folder;
}

} // namespace

/// The window on the first release's data folder: what was there shows, and the work goes on where it stopped.
class TestReleasedWindow : public QObject
{
    Q_OBJECT

private slots:
    void mainJobGoesOn()
    {
        const DocumentId rfi{1};
        const DocumentId failed{9};
        const DocumentId halfDone{20};
        constexpr qsizetype bytesAlreadyThere = 3000;
        qputenv("APP_SECRET", "made-up-client-secret");
        Vendors vendors;
        WindowFixture scene(
            [&](const QString& path, LeapingClock& clock) { return releasedFolder(path, clock, vendors.proxy()); });
        Person& person = scene.person;

        person.click("documentsPage");
        person.awaitRows("documents", 19);
        person.awaitRow("documents", u"Façade anchors"_s);
        person.click("deadLettersPage");
        person.clickRow("deadLetters", u"Concrete mix"_s);
        person.awaitText("deadLetterDetail", u"Asked the supplier for a new link."_s);
        QVERIFY(vendors.bytesSent.isEmpty());

        person.trigger("pause"); // The release left it paused, so this resumes.
        scene.awaitIdle();
        const QByteArray whole = vendors.bodies.value("http://files.localhost/half.pdf");
        QCOMPARE(scene.stored(halfDone), whole);
        QCOMPARE(vendors.bytesSent.value(u"half.pdf"_s), whole.size() - bytesAlreadyThere);

        person.trigger("pullAll");
        scene.awaitIdle();
        vendors.bytesSent.remove(u"accepted.pdf"_s); // The release kept no ETag for a file accepted as it is.
        QCOMPARE(vendors.bytesSent.keys().join(u' '), u"half.pdf refused.pdf report.pdf requeued.pdf throttled.pdf"_s);
        QCOMPARE(scene.letters(DeadLetterState::Snoozed), 1);
        QCOMPARE(scene.letters(DeadLetterState::Dismissed), 1);

        vendors.bodies["http://files.localhost/open.pdf"] = pdf("Published at last");
        person.clickRow("deadLetters", u"Concrete mix"_s);
        person.click("requeue");
        person.awaitText("toast", u"1 recovered, 0 failed again"_s);
        QCOMPARE(scene.stored(failed), pdf("Published at last"));

        vendors.bodies["http://files.localhost/rfi-001.pdf"] = pdf("Answered again");
        scene.clock.leap(1h);
        awaitOrAbort([&] { return scene.desk.queries.revisions(rfi).size() == 3; });
        QCOMPARE(scene.stored(rfi), pdf("Answered again"));
    }
};

QTEST_MAIN(TestReleasedWindow)
#include "TestReleasedWindow.moc"
