#include "core/engine/evidence/Closeout.h"
#include "core/http/SignedLinks.h"
#include "tests/engine/RegisterFixture.h"
#include "tests/engine/WatchFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr DocumentId first{1};
constexpr DocumentId second{2};

RegisterRow relabelled(RegisterRow row, const QString& label)
{
    row.facts.edition.label = label;
    return row;
}

/// The same drawing under another date and id.
QByteArray stampedPdf(const QByteArray& label, int stamp)
{
    QByteArray content = pdf(label);
    return content.insert(content.lastIndexOf("/Root"),
                          "/Info<</ModDate(D:2026010" + QByteArray::number(stamp) + ")>>");
}

} // namespace

/// A document is its number and not its link, and each file bears the label that its issuer gave it.
class TestIdentity : public QObject
{
    Q_OBJECT

private slots:
    void newLinkSupersedesUnderTheIssuersLabel()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        const ImportReport report = f.importRows({f.sheet("A-101", "B")});
        QCOMPARE(report.changes.size(), 2);
        QCOMPARE(f.documents(), {u"A-101 B behind"_s});
        QCOMPARE(f.labels(first), u"A");
        f.pullAll();
        QCOMPARE(f.documents(), {u"A-101 B current"_s});
        QCOMPARE(f.archiveFiles(), (QStringList{u"Tower/Drawings/A-101 - Plan.pdf"_s,
                                                u"Tower/Drawings/Superseded/A-101 - Plan (Rev A).pdf"_s}));
        QCOMPARE(f.stored(first), pdf("/A-101_B.pdf"));
    }

    void oldRegisterChangesNothing()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "B")});
        f.take({f.sheet("A-101", "T1")});
        RegisterRow moved = f.sheet("A-101", "B");
        moved.url = f.site.url("/elsewhere.pdf");
        RegisterRow unseen = f.sheet("A-101", "T0");
        for (RegisterRow old : {f.sheet("A-101", "B"), relabelled(f.sheet("A-101", "B"), {}), moved, unseen}) {
            old.facts.status = u"Preliminary"_s;
            QCOMPARE(f.take({old}).skipped.size(), 1);
            QCOMPARE(f.documents(), {u"A-101 T1 current"_s});
            QCOMPARE(f.row(first).document.facts.status, QString());
        }
    }

    void orderOfEditions_data()
    {
        QTest::addColumn<QString>("a");
        QTest::addColumn<QString>("b");
        QTest::addColumn<bool>("earlier");
        for (const auto& [a, b] : {std::pair("A", "B"), {"9", "10"}, {"P01", "p2"}, {"Rev. A", "C"}})
            QTest::addRow("%s before %s", a, b) << QString::fromUtf8(a) << QString::fromUtf8(b) << true;
        for (const auto& [a, b] :
             {std::pair("0", "C"), {"C01", "P03"}, {"C", "T"}, {"DD", "IFC"}, {"", "A"}, {"01", "1"}})
            QTest::addRow("%s, %s unknown", a, b) << QString::fromUtf8(a) << QString::fromUtf8(b) << false;
    }
    void orderOfEditions()
    {
        QFETCH(QString, a);
        QFETCH(QString, b);
        QFETCH(bool, earlier);
        QCOMPARE(isEarlier({a}, {b}), earlier);
        QVERIFY(!isEarlier({b}, {a}));
        QCOMPARE(isEarlier({b, QDate(2026, 1, 1)}, {a, QDate(2026, 1, 2)}), !earlier);
    }

    void onlyASignatureMayDiffer_data()
    {
        QTest::addColumn<QString>("link");
        QTest::addColumn<bool>("isSame");
        for (const char* link : {"/a.pdf?X-Amz-Date=#&X-Amz-Signature=#", "/a.pdf?sv=1&se=#&sig=#", "/a.pdf?token=#",
                                 "/get?id=7&Expires=#&Signature=#"})
            QTest::newRow(link) << QString::fromUtf8(link) << true;
        for (const char* link : {"/get?token=#", "/download.pdf?token=#", "/a.pdf?versionId=#&sig=x", "/get?id=#&sig=x",
                                 "/a.pdf?sp=#", "/f?sig=#"})
            QTest::newRow(link) << QString::fromUtf8(link) << false;
    }
    void onlyASignatureMayDiffer()
    {
        QFETCH(QString, link);
        QFETCH(bool, isSame);
        const auto key = [&](QChar value) {
            return linkKey(QUrl("http://127.0.0.1"_L1 + QString(link).replace(u'#', value)));
        };
        QCOMPARE(key(u'1') == key(u'2'), isSame);
    }

    void newSignatureIsTheSameLink()
    {
        RegisterFixture f;
        RegisterRow row = f.sheet("A-101", "A");
        row.number.clear();
        row.url.setQuery(u"sig=1"_s);
        f.take({row});
        row.url.setQuery(u"sig=2"_s);
        QCOMPARE(f.importRows({row}).updated, 1);
        QCOMPARE(f.documents(), {u"A current"_s});
        row.url.setQuery(u"sig=3"_s);
        QCOMPARE(must(f.desk.documents.add({.url = row.url})).document.id, first);
        QCOMPARE(f.row(first).document.url, row.url);
    }

    void formatsAndProjectsStayApart()
    {
        RegisterFixture f;
        const auto week = [&](const QByteArray& label) {
            RegisterRow elsewhere = f.sheet("depot", label);
            elsewhere.number = u"A-101"_s;
            elsewhere.project = u"Depot"_s;
            return f.take({f.sheet("A-101", label), f.sheet("A-101", label, ".dwg"), elsewhere});
        };
        QVERIFY(week("A").doubts.isEmpty());
        QCOMPARE(week("B").updated, 3);
        QCOMPARE(f.stored(first), pdf("/A-101_B.pdf"));
        QCOMPARE(f.stored(second), "AC1032/A-101_B.dwg");
        QCOMPARE(f.stored({3}), pdf("/depot_B.pdf"));
    }

    void whatIsAmbiguousIsAddedAndReported()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        RegisterRow other = relabelled(f.sheet("A-101", "x"), u"A"_s);
        other.title = u"Section"_s;
        const ImportReport report = f.take({other});
        QCOMPARE(report.added, 1);
        QVERIFY(report.doubts.at(0).namesake == first);
        QCOMPARE(f.take({f.sheet("A-102", "A"), f.sheet("A-102", "B")}).doubts.size(), 2);
        QCOMPARE(f.stored(first), pdf("/A-101_A.pdf"));
    }

    void newLabelAtTheSameLinkWaitsForNewBytes()
    {
        RegisterFixture f;
        const RegisterRow row = f.sheet("A-101", "A");
        f.take({row});
        f.take({relabelled(row, u"B"_s)});
        QCOMPARE(f.row(first).standing, Standing::NewerIssued);
        QCOMPARE(f.labels(first), u"A");
        f.site.put("/A-101_A.pdf", pdf("B"));
        f.pullAll();
        QCOMPARE(f.documents(), {u"A-101 B current"_s});
        QCOMPARE(f.labels(first), u"A B");
    }

    void newBytesHaveNoLabelUntilARegisterGivesOne()
    {
        RegisterFixture f;
        const RegisterRow row = f.sheet("A-101", "A");
        f.take({row});
        f.site.put("/A-101_A.pdf", pdf("B"));
        f.pullAll();
        QVERIFY(f.take({row}).skipped.isEmpty());
        QCOMPARE(f.labels(first), u"A -");
        f.take({relabelled(row, u"B"_s)});
        QCOMPARE(f.documents(), {u"A-101 B current"_s});
        QCOMPARE(f.labels(first), u"A B");
    }

    void correctedLabelGoesToWhatTheNextCheckFinds()
    {
        RegisterFixture f;
        f.changeSettings([](Settings& settings) { settings.nameTemplate = u"{number} Rev {revision_label}"_s; });
        f.take({f.sheet("A-101", "8")});
        must(f.desk.documents.edit({first}, {.revisionLabel = u"B"_s}));
        f.pullAll();
        QCOMPARE(f.archiveFiles(), {u"Tower/Drawings/A-101 Rev B.pdf"_s});
        f.site.put("/A-101_8.pdf", pdf("C"));
        must(f.desk.documents.edit({first}, {.revisionLabel = u"C"_s}));
        f.pullAll();
        QCOMPARE(f.labels(first), u"B C");
        QCOMPARE(f.archiveFiles(), (QStringList{u"Tower/Drawings/A-101 Rev C.pdf"_s,
                                                u"Tower/Drawings/Superseded/A-101 Rev B (Rev B).pdf"_s}));
    }

    void expectedDocumentIsAGapUntilItArrives()
    {
        RegisterFixture f;
        for (int time = 0; time < 2; ++time)
            f.take({f.sheet("A-101", ""), f.sheet("A-102", "")});
        QCOMPARE(f.documents(), (QStringList{u"A-101 expected"_s, u"A-102 expected"_s}));
        QCOMPARE(must(writeCloseout(f.desk, {}, f.scratchPath(u"pack"_s), {})).gaps, 2);
        QVERIFY(!f.desk.queue.pull({first}));

        f.supply(second, pdf("mailed"), u"A"_s);
        f.take({f.sheet("A-101", "A")});
        QCOMPARE(f.documents(), (QStringList{u"A-101 A current"_s, u"A-102 A by_hand"_s}));
        f.take({relabelled(f.sheet("A-102", ""), u"B"_s)});
        QCOMPARE(f.row(second).health, Health::Behind);
        f.take({f.sheet("A-102", "B")});
        QCOMPARE(f.labels(second), u"A B");
        QCOMPARE(f.row(second).health, Health::Current);
    }

    void fileByHandOutlastsTheOldOneAtItsLink()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "B")});
        f.supply(first, pdf("mailed"), u"C"_s);
        f.take({f.sheet("A-101", "B")});
        QCOMPARE(f.documents(), {u"A-101 C by_hand"_s});
        QCOMPARE(f.stored(first), pdf("mailed"));
        QVERIFY(!f.desk.files.supply(first, f.scratchPath(u"mailed.pdf"_s), {u"A"_s}));
    }

    void linkThatWasNeverPulledDoesNotReplaceALaterFileByHand()
    {
        RegisterFixture f;
        f.importRows({f.sheet("A-101", "B")});
        f.supply(first, pdf("mailed"), u"C"_s);
        f.pullAll();
        QCOMPARE(f.stored(first), pdf("mailed"));
        QVERIFY(f.row(first).reason.contains(u"given as Rev B"));
        f.take({f.sheet("A-101", "D")});
        QCOMPARE(f.documents(), {u"A-101 D current"_s});
    }

    void oldSheetUnderANewLinkAndLabelStaysAGap()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        f.site.put("/A-101_B.pdf", pdf("/A-101_A.pdf"));
        f.take({f.sheet("A-101", "B")});
        QCOMPARE(f.documents(), {u"A-101 B behind"_s});
        QCOMPARE(f.labels(first), u"A");
        must(f.desk.projects.edit(u"Tower"_s, {.closed = true}));
        QCOMPARE(must(writeCloseout(f.desk, {}, f.scratchPath(u"pack"_s), {})).gaps, 1);
    }

    void rowWithoutALinkPutsEveryFormatBehind()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A"), f.sheet("A-101", "A", ".dwg")});
        f.take({relabelled(f.sheet("A-101", ""), u"B"_s)});
        QCOMPARE(f.documents(), QStringList(2, u"A-101 B behind"_s));
    }

    void registerForAnotherProjectIsPointedOut()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        RegisterRow row = f.sheet("A-101", "B");
        row.project = u"Depot"_s;
        QVERIFY(f.importRows({row}).remarks.value(0).contains(u"Drawings of \"Tower\""));
        QCOMPARE(f.desk.projects.describeNamesakes(u"Tower"_s), QString());
        must(f.desk.projects.edit(u"Depot"_s, {.name = u"Tower"_s}));
        QVERIFY(f.desk.projects.describeNamesakes(u"Tower"_s).endsWith(u"A-101"));
    }

    void logOfRevisionsAtOneLinkGivesTheLatest()
    {
        RegisterFixture f;
        const RegisterRow row = f.sheet("A-101", "C");
        QCOMPARE(f.take({relabelled(row, u"A"_s), row, relabelled(row, u"B"_s)}).skipped.size(), 2);
        QCOMPARE(f.labels(first), u"C");
    }

    void linkByHandDoesNotInheritTheStoredLabel()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        f.site.put("/same.pdf", pdf("/A-101_A.pdf"));
        must(f.desk.documents.edit({first}, {.url = f.site.url("/same.pdf")}));
        f.pullAll();
        QCOMPARE(f.documents(), {u"A-101 A current"_s});
        must(f.desk.documents.edit({first}, {.url = f.sheet("A-101", "B").url}));
        f.pullAll();
        QCOMPARE(f.labels(first), u"A -");
        QVERIFY(!f.desk.documents.add({.type = DocumentType::DrawingSet, .project = u"Tower"_s, .number = u"a-101"_s}));
    }

    void earlierRevisionDoesNotEndTheWaitForALaterOne()
    {
        RegisterFixture f;
        f.take({relabelled(f.sheet("A-101", ""), u"C"_s)});
        QCOMPARE(f.take({f.sheet("A-101", "B")}).skipped.size(), 1);
        QCOMPARE(f.documents(), {u"A-101 C expected"_s});
    }

    void watchBringsFactsAndTheExpectedDocument()
    {
        const auto firstSheet = [](WatchFixture& f) { return f.row(f.queries.documentIds({}).at(0)); };
        WatchFixture scout(AccountKind::Procore, DocumentType::DrawingSet);
        QVERIFY(scout.check());
        const Document sheet = firstSheet(scout).document;

        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        must(f.desk.documents.add({.type = sheet.type, .project = sheet.project, .number = sheet.number}));
        QVERIFY(f.check());
        QCOMPARE(f.count(Health::Expected), 0);
        const DocumentRow before = firstSheet(f);
        QCOMPARE(sourceOf(before), u"Procore");
        QVERIFY(!before.document.facts.edition.label.isEmpty());
        f.vendor->publishNewVersion(f.project.id, DocumentType::DrawingSet);
        QVERIFY(f.check());
        const QList<Revision> revisions = f.queries.revisions(before.document.id);
        QVERIFY(revisions.at(0).path.contains(describeLabel(before.document.facts.edition.label)));
        QVERIFY(revisions.at(1).edition == firstSheet(f).document.facts.edition);
        QVERIFY(revisions.at(1).edition != revisions.at(0).edition);
    }

    void restampedFileIsNoRevision()
    {
        RegisterFixture f;
        const RegisterRow row = f.sheet("A-101", "A");
        for (int stamp = 1; stamp <= 2; ++stamp) {
            f.site.put("/A-101_A.pdf", stampedPdf("A", stamp));
            f.take({row});
        }
        QCOMPARE(f.documents(), {u"A-101 A current"_s});
        QCOMPARE(f.stored(first), stampedPdf("A", 1));
        QVERIFY(f.queries.attempts(first).last().message.contains(u"dates and ids"));

        // Nor does it push aside a later one that came by hand.
        f.supply(first, pdf("mailed"), u"B"_s);
        f.site.put("/A-101_A.pdf", stampedPdf("A", 3));
        f.pullAll();
        QCOMPARE(f.labels(first), u"A B");
    }

    void editedFileIsNeverTakenForTheOriginal()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        overwrite(f.archivePath(f.archiveFiles().at(0)), stampedPdf("B", 1));
        f.site.put("/A-101_A.pdf", stampedPdf("B", 2));
        f.pullAll();
        QCOMPARE(f.stored(first), stampedPdf("B", 2));
    }

    void fileThatAlwaysChangesIsPointedOutOnce()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        QList<qsizetype> notices;
        for (int time = 0; time < 6; ++time) {
            f.site.put("/a.pdf", pdf(QByteArray::number(time)));
            f.pull({id});
            notices << f.queries.status().notices.size();
            must(f.desk.queue.markRead({NoticeKind::AlwaysChanging}));
        }
        QCOMPARE(notices, (QList<qsizetype>{0, 0, 0, 1, 0, 0}));
    }
};

QTEST_GUILESS_MAIN(TestIdentity)
#include "TestIdentity.moc"
