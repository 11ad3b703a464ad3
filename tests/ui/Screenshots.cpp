// Works through the demo, and saves a picture of every page and dialog. Usage: pulldesk-screenshots FOLDER [dark]

#include "app/desktop/Program.h"
#include "tests/support/EngineFixture.h"
#include "tests/ui/Person.h"
#include "ui/settings/SettingsPage.h"
#include "ui/shell/HelpWindow.h"

#include <QApplication>
#include <QClipboard>
#include <QScrollArea>
#include <QScrollBar>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

class Photographer : public Person
{
public:
    Photographer(QWidget* window, const QString& folder, bool dark)
        : Person(window)
        , m_folder(folder)
    {
        ui::applyTheme(dark ? ui::ThemeChoice::Dark : ui::ThemeChoice::Light);
        window->showNormal();
        window->resize(1366, 697); // What a 1366x768 screen leaves beside the title and the task bar.
    }

    void shoot(const char* name, QWidget* subject = nullptr) const
    {
        QTest::qWait(500);
        if (!(subject ? subject : front())->grab().save(m_folder.filePath(QString::fromLatin1(name) + ".png"_L1)))
            qFatal("%s cannot be saved.", name);
    }

    void shootDialog(const char* action)
    {
        trigger(action);
        awaitOrAbort([] { return QApplication::activeModalWidget() != nullptr; });
        shoot(action);
        press(Qt::Key_Escape);
    }

private:
    QDir m_folder;
};

void addAccount(Photographer& person)
{
    person.trigger("addAccount");
    person.shoot("wizard-vendor");
    person.click("submit");
    person.shoot("wizard-credentials");
    person.click("itNote");
    person.shoot("wizard-note");
    person.click("cancel");
    person.click("submit");
    person.click("signIn");
    person.awaitText("status", u"works"_s);
    person.shoot("wizard-test");
    person.click("submit");
    person.clickRow("vendorProjects", {});

    person.shoot("wizard-projects");
    person.click("submit");
    person.choose("scheduleKind", u"times of day"_s);
    awaitOrAbort([&] { return person.rows("firstPull").filter(u".pdf"_s).size() == 3; });
    person.shoot("wizard-schedule");
    person.click("submit");
    person.awaitText("toast", u"stored"_s);
    person.click("closeToast");
}

void triage(Photographer& person)
{
    person.click("deadLettersPage");
    person.clickRow("groups", u"Access denied"_s);
    person.shoot("triage-group");
    person.clickRow("groups", u"All"_s);
    person.clickRow("deadLetters", u"Link needs a sign-in"_s);
    for (const char* action : {"requeueLater", "snooze", "dismiss", "note", "assign", "correctUrl", "acceptFile"})
        person.shootDialog(action);
    person.clickRow("deadLetters", u"Vendor unavailable"_s);
    person.shoot("dead-letters");
    person.clickRow("groups", u"Not found"_s);
    person.awaitText("requeue", u"all 3"_s);
    person.click("requeue");
    person.awaitText("toast", u"recovered"_s);
    person.shoot("triage-outcome");
    person.click("closeToast");
}

void documents(Photographer& person)
{
    person.click("documentsPage");
    person.clickRow("documents", u"03 41"_s);
    person.shoot("documents");
    for (const char* action : {"edit", "editProject", "correctLabel"})
        person.shootDialog(action);
    person.clickRow("documents", u"04 20"_s, Qt::ControlModifier);
    person.click("edit");
    person.shoot("edit-many");
    person.click("cancel");
    person.shootDialog("merge");
    QApplication::clipboard()->setText(
        u"Project\tNumber\tTitle\tType\tRev\tDrawn by\tLink\n"
        "Maple Grove Elementary\tE-601\tPanel schedules\tDrawing\tE\tKT\thttp://127.0.0.1/E-601_E.pdf\n"
        "Maple Grove Elementary\tE-602\tRiser diagram\tDrawing\tA\tKT\thttp://127.0.0.1/E-602_A.pdf\n"
        "Maple Grove Elementary\tE-603\tLighting controls\tDrawing\t\tKT\t\n"
        "Maple Grove Elementary\tE-604\tFire alarm riser\tDrawing\tA\tKT\tsee mail\n"_s);
    for (const char* action : {"addLinks", "expect", "paste", "history", "verify", "closeout", "about"})
        person.shootDialog(action);
}

void questions(Photographer& person)
{
    person.click("overviewPage");
    person.shoot("overview-closed");
    person.clickRow("coverage", u"Maple Grove"_s);
    person.shoot("overview");
    person.trigger("searchAll");
    person.type("search", u"a101"_s);
    person.shoot("search");
    person.click("cancel");
    person.click("arrivalsPage");
    person.shoot("arrivals");
    person.click("asOfPage");
    person.shoot("as-of");
    person.press(Qt::Key_Down, Qt::AltModifier);
    person.shoot("calendar", QApplication::activePopupWidget());
    QApplication::activePopupWidget()->close();
    person.click("logsPage");
    person.shoot("logs");
    person.click("DRAWING_SET");
    person.clickRow("log", u"A-"_s);
    person.shoot("logs-drawings");
    person.shootDialog("chase");
}

void settings(Photographer& person)
{
    person.click("settingsPage");
    person.shoot("settings");
    for (const char* button : {"addAlert", "setHeartbeat"}) {
        person.click(button);
        person.shoot(button);
        person.click("cancel");
    }
    for (const char* section : {"limits", "policies"})
        person.click(section);
    person.awaitAnswers();
    QScrollBar* bar = person.front()->findChild<ui::SettingsPage*>()->findChild<QScrollArea*>()->verticalScrollBar();
    awaitOrAbort([bar] { return bar->maximum() > bar->pageStep() / 2; });
    bar->setValue(bar->maximum());
    person.shoot("settings-unfolded");
}

void finding(Photographer& person, const QString& dataDir)
{
    const SystemClock clock;
    Desk desk(DataFolder(dataDir), clock);
    must(desk.triage.raise(desk.queries.documentIds({.text = u"PA-010"_s}).at(0), {u"low_confidence"_s},
                           u"The amount due was read with a confidence of 0.81."_s));
    person.click("deadLettersPage");
    person.clickRow("groups", u"Finding"_s);
    person.shoot("finding");
    person.shootDialog("resolveFinding");
}

void caveats(Photographer& person)
{
    person.click("accountsPage");
    person.clickRow("accounts", u"Contractor"_s);
    person.click("chooseProjects");
    person.clickRow("vendorProjects", u"Old Mill"_s);
    for (int step = 0; step < 2; ++step)
        person.click("submit");
    person.awaitText("toast", u"stored"_s);
    person.click("accountsPage");
    person.clickRow("watches", u"Caveats"_s);
    person.shootDialog("showCaveats");
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    const QString folder = QApplication::arguments().value(1, u"."_s);
    const bool dark = QApplication::arguments().value(2) == "dark"_L1;
    {
        const QTemporaryDir empty;
        desktop::Program firstRun({empty.path()});
        firstRun.start();
        Photographer(firstRun.window(), folder, dark).shoot("welcome");
    }
    const QTemporaryDir demoFolder;
    desktop::Program demo({demoFolder.path(), true});
    demo.start();
    Photographer person(demo.window(), folder, dark);
    person.click("activityPage");
    person.awaitRow("pulls", u"attempt 3"_s);
    person.shoot("activity");
    person.awaitText("badge", u"12"_s);
    questions(person);
    addAccount(person);
    person.click("accountsPage");
    person.shoot("accounts");
    settings(person);
    triage(person);
    documents(person);
    finding(person, demoFolder.path());
    caveats(person);
    person.click("deadLettersPage");
    person.trigger("manual");
    person.shoot("help", demo.window()->findChild<ui::HelpWindow*>());
}
