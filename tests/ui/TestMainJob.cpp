#include "tests/ui/Nginx.h"
#include "tests/ui/WindowFixture.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QByteArray printedPdf(const QString& text)
{
    QBuffer file;
    file.open(QIODevice::WriteOnly);
    QPdfWriter writer(&file);
    QPainter painter(&writer);
    painter.drawText(500, 500, text);
    painter.end();
    return file.data();
}

} // namespace

/// From the first-run screen to a cured dead letter, by clicks alone, against a real nginx.
class TestMainJob : public QObject
{
    Q_OBJECT

private slots:
    void pullsOnScheduleAndCuresADeadLetter()
    {
        WindowFixture scene;
        Person& person = scene.person;
        Nginx nginx(scene.scratchPath(u"nginx"_s));
        QMap<QString, QByteArray> published;
        const auto publish = [&](const QString& name, const QString& text) {
            nginx.publish(name, published[name] = printedPdf(text));
        };
        const auto isArchived = [&] {
            const QList<DocumentRow> rows = scene.desk.queries.documentRows(scene.desk.queries.documentIds({}));
            return std::ranges::all_of(rows, [&](const DocumentRow& row) {
                return scene.stored(row.document.id) == published.value(row.document.url.fileName());
            });
        };
        QStringList links{nginx.https(u"late.pdf"_s).toString()};
        for (int number = 1; number <= 24; ++number) {
            const QString name = u"rfi-%1.pdf"_s.arg(number);
            publish(name, name);
            links << (number % 2 == 0 ? nginx.http(name) : nginx.https(name)).toString();
        }

        QVERIFY(person.find("welcome"));
        person.click("settingsPage");
        person.type("caFile", nginx.certificatePath());
        person.click("policies");
        person.type("maxAttempts", u"10"_s);
        person.type("baseDelay", u"200ms"_s);
        person.click("save");
        person.awaitText("toast", u"Saved."_s);

        person.click("overviewPage");
        person.click("addLinks");
        person.type("links", links.join(u'\n'));
        person.type("project", u"Clinic"_s);
        person.choose("type", u"RFI"_s);
        person.type("interval", u"15m"_s);
        person.click("submit");
        person.awaitText("toast", u"25 added"_s);
        awaitOrAbort([&] { return scene.desk.queries.revisions().size() == 24; });
        scene.awaitIdle();
        QVERIFY(isArchived());
        for (const char* seen : {"http 200", "https 200", "http 429", "https 429"})
            QVERIFY2(nginx.accessLog().contains(seen), seen);

        QCOMPARE(person.read("badge"), u"1");
        person.click("deadLettersPage");
        person.awaitRows("deadLetters", 1);
        person.clickRow("deadLetters", u"late.pdf"_s);
        person.awaitText("deadLetterDetail", u"http_404"_s);
        publish(u"late.pdf"_s, u"Published late"_s);
        person.click("requeue");
        person.awaitText("toast", u"1 recovered, 0 failed again"_s);
        person.awaitRows("deadLetters", 0);
        QVERIFY(isArchived());

        publish(u"rfi-3.pdf"_s, u"Answered"_s);
        scene.clock.leap(15min);
        awaitOrAbort([&] { return scene.desk.queries.revisions().size() == 26; });
        scene.awaitIdle();
        QVERIFY(isArchived());
        QCOMPARE(scene.desk.queries.revisions().size(), 26);
        QVERIFY(nginx.accessLog().contains("https 304"));
        QCOMPARE(scene.letters(), 0);
    }
};

QTEST_MAIN(TestMainJob)
#include "TestMainJob.moc"
