#include "tests/ui/WindowFixture.h"
#include "ui/shell/HelpWindow.h"

#include <QDirIterator>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

Person openHelp(WindowFixture& scene)
{
    scene.person.trigger("manual");
    return Person(scene.window.findChild<ui::HelpWindow*>());
}

} // namespace

class TestHelp : public QObject
{
    Q_OBJECT

private slots:
    void helpOpensTheWholeManual()
    {
        WindowFixture scene;
        scene.person.click("deadLettersPage");
        scene.person.press(Qt::Key_F1);
        auto* help = scene.window.findChild<ui::HelpWindow*>();
        QVERIFY(help);
        QVERIFY(help->findChild<QTextBrowser*>()->toPlainText().startsWith("Daily triage"_L1));
        QVERIFY(Person(help).rows("contents").size() > 10);

        const QRegularExpression link(uR"(\]\((?!https?:)([^)#]+))"_s);
        for (QDirIterator pages(u":/manual"_s, {u"*.md"_s}, QDir::Files, QDirIterator::Subdirectories);
             pages.hasNext();) {
            const QFileInfo page = pages.nextFileInfo();
            for (const QRegularExpressionMatch& match : link.globalMatch(QString::fromUtf8(readFile(page.filePath()))))
                QVERIFY2(QFile::exists(QDir::cleanPath(page.dir().filePath(match.captured(1)))),
                         qPrintable(page.fileName() + match.captured()));
        }
    }

    void helpSearchLeadsToThePlace()
    {
        WindowFixture scene;
        Person reader = openHelp(scene);
        reader.type("search", u"DAYLIGHT-saving catches"_s);
        reader.awaitRow("hits", u"› Schedules"_s);
        reader.clickRow("hits", u"› Schedules"_s);
        const auto* text = reader.find<QTextBrowser>("helpText");
        QVERIFY(text->textCursor().block().text().contains("daylight-saving"_L1));
        QVERIFY(text->verticalScrollBar()->value() > 0);
        QVERIFY(text->viewport()->rect().contains(text->cursorRect()));
        QVERIFY(text->extraSelections().size() >= 2);

        reader.type("search", u"support report"_s);
        QVERIFY(reader.rows("hits").first().startsWith(u"Watches › A report for support"));

        for (const QString& unknown : {u"([a-z*"_s, u"clang-tidy"_s}) {
            reader.type("search", unknown);
            QVERIFY(reader.read("hitCount").startsWith("No section"_L1));
            QVERIFY(reader.sees("contents"));
        }
    }

    void pagesForDevelopersAreUnlistedButNoDeadEnd()
    {
        WindowFixture scene;
        Person reader = openHelp(scene);
        QCOMPARE(reader.rows("contents").filter(QRegularExpression(u"Architecture|Contributing|Promises"_s)),
                 QStringList());
        reader.clickRow("contents", u"Limits"_s);
        auto* text = reader.find<QTextBrowser>("helpText");
        QTextCursor link = text->document()->find(u"Performance"_s, 0, QTextDocument::FindCaseSensitively);
        link.setPosition(link.position() - 3);
        text->setTextCursor(link);
        text->ensureCursorVisible();
        const int place = text->verticalScrollBar()->value();
        QTest::mouseClick(text->viewport(), Qt::LeftButton, {}, text->cursorRect().center());
        QVERIFY(reader.read("helpText").startsWith("Performance"_L1));
        reader.click("helpBack");
        QVERIFY(reader.read("helpText").startsWith("Limits"_L1));
        QCOMPARE(text->verticalScrollBar()->value(), place);
    }
};

QTEST_MAIN(TestHelp)
#include "TestHelp.moc"
