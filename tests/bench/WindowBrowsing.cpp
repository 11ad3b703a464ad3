#include "tests/bench/WindowBrowsing.h"

#include "ui/documents/SearchDialog.h"

#include <QHeaderView>

namespace pulldesk::test {
namespace {

constexpr Millis longestAnswer = 100ms;
constexpr Millis longestTeamAnswer = 300ms;

/// Something that a person can set, to its usual value with 0, or to one of so many others.
struct Control
{
    int variants = 0;
    std::function<void(int)> set;
};

using FindControl = std::function<Control(const Person&)>;

FindControl field(const char* name, const QStringList& texts)
{
    return [=](const Person& person) -> Control {
        auto* field = person.find<QLineEdit>(name);
        return {int(texts.size()),
                [field, all = QStringList{field->text()} + texts](int index) { field->setText(all[index]); }};
    };
}

/// For a word that every row has, that none has, that many have, and for one document's number.
FindControl searchField()
{
    return field("search", {u"e"_s, u"zq"_s, u"facade"_s, u"level 3"_s, u"rfi"_s, u"rfi4711"_s});
}

FindControl combo(const char* name, int most = 5)
{
    return [=](const Person& person) -> Control {
        auto* combo = person.find<QComboBox>(name);
        return {std::min(combo->count() - 1, most), [combo](int index) { combo->setCurrentIndex(index); }};
    };
}

FindControl buttons(const QList<const char*>& names)
{
    return [=](const Person& person) -> Control {
        QList<QAbstractButton*> found;
        for (const char* name : names)
            found << person.find<QAbstractButton>(name);
        return {int(found.size()) - 1, [found](int index) { found[index]->click(); }};
    };
}

FindControl checkBox(const char* name)
{
    return [=](const Person& person) -> Control {
        return {1, [box = person.find<QAbstractButton>(name)](int index) { box->setChecked(index == 1); }};
    };
}

/// By each column, in the two directions by turns.
FindControl columnsOf(const char* name)
{
    return [=](const Person& person) -> Control {
        auto* table = person.find<ui::RowTable>(name);
        const int usual = table->horizontalHeader()->sortIndicatorSection();
        const Qt::SortOrder direction = table->horizontalHeader()->sortIndicatorOrder();
        const Qt::SortOrder reverse = direction == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
        return {table->model()->columnCount(), [=](int index) {
                    const int column = index == 0 ? usual : index - 1;
                    // As a click does. sortByColumn() would have the model sort twice.
                    table->horizontalHeader()->setSortIndicator(
                        column, index == 0 || (column != usual && index % 2 == 0) ? direction : reverse);
                }};
    };
}

const ui::IdModel* modelOf(const Stage& stage, const char* table)
{
    return qobject_cast<ui::IdModel*>(stage.person.find<ui::RowTable>(table)->model());
}

void judgeInTeam(Verdicts& verdicts, const QString& work, const Times& times)
{
    verdicts.onTime(work, times.painted, longestTeamAnswer, u"; all of the page in %1"_s.arg(describe(times.whole)));
}

class Browser
{
public:
    Browser(const Stages& stages, Verdicts& verdicts)
        : m_stages(stages)
        , m_verdicts(verdicts)
    {
    }

    /// Of each kind of work.
    const std::map<QString, Comparison>& slowest() const { return m_slowest; }

    void onBoth(const std::function<void(Stage&)>& action)
    {
        for (Stage* stage : {m_stages.large, m_stages.small}) {
            if (stage)
                stage->time([&] { action(*stage); });
        }
    }

    void open(ui::PageId page)
    {
        onBoth([page](Stage& stage) { stage.window.showPage(page); });
    }

    /// Reports the slowest variant of these controls. Each is timed as it follows the usual one.
    void time(const char* table, const QString& work, const QList<FindControl>& controls)
    {
        Comparison slowest;
        for (const FindControl& find : controls) {
            const Control large = find(m_stages.large->person);
            const Control small = m_stages.small ? find(m_stages.small->person) : Control();
            for (int variant = 1; variant <= large.variants; ++variant) {
                const Comparison times = compare([&] { return timeSetting(m_stages.large, table, large, variant); },
                                                 [&] { return timeSetting(m_stages.small, table, small, variant); });
                slowest.include(times);
            }
            m_stages.large->time([&] { large.set(0); });
            if (m_stages.small)
                m_stages.small->time([&] { small.set(0); });
        }
        const QString name = m_stages.large->person.find(table)->accessibleName();
        if (m_stages.small)
            report(u"%1: %2 (counted in %3)"_s.arg(name, work, describe(slowest.large.whole)), describe(slowest));
        else
            judgeInTeam(m_verdicts, u"%1: %2"_s.arg(name, work), slowest.large);
        m_slowest[work].include(slowest);
    }

    void browse(const char* table, const QList<FindControl>& filters)
    {
        time(table, u"search"_s, {searchField()});
        time(table, u"filter"_s, filters);
        time(table, u"sort"_s, {columnsOf(table)});
    }

private:
    static Times timeSetting(Stage* stage, const char* table, const Control& control, int variant)
    {
        if (!stage)
            return {};
        const ui::IdModel* model = modelOf(*stage, table);
        stage->time([&] { control.set(0); });
        return stage->time([&] { control.set(variant); }, model);
    }

    Stages m_stages;
    Verdicts& m_verdicts;
    std::map<QString, Comparison> m_slowest;
};

/// After a change that makes the page ask again. Until it has its answer, it shows the rows that it had.
Times timeSwitchTo(Stage& stage, ui::PageId page, const ui::IdModel* model = nullptr)
{
    stage.time([&] { stage.window.showPage(ui::PageId::Settings); });
    stage.time([&] { emit stage.backend.commandDone(); });
    const auto show = [&] {
        stage.window.showPage(page);
        // The page asks by a queued call, and until then the backend looks idle.
        if (model)
            QCoreApplication::sendPostedEvents(nullptr, QEvent::MetaCall);
    };
    return stage.time(show, model);
}

void timeSwitching(const Stages& stages, Verdicts& verdicts)
{
    stages.large->wait(4s);
    Comparison slowest;
    for (const ui::PageId page : pagesWithRows) {
        slowest.include(compare([&] { return timeSwitchTo(*stages.large, page); },
                                [&] { return timeSwitchTo(*stages.small, page); }));
    }
    verdicts.onGrowth(u"Switching page (up to date in %1)"_s.arg(describe(slowest.large.whole)), slowest);
}

/// To rows from the server, as those at hand say nothing of the network. Without `table`, until all has come.
void timeTeamSwitchTo(Stage& stage, ui::PageId page, const QString& name, const char* table, Verdicts& verdicts)
{
    const Times first = stage.time([&] { stage.window.showPage(page); });
    const ui::IdModel* model = table ? modelOf(stage, table) : nullptr;
    Times times = compare([&] { return timeSwitchTo(stage, page, model); }, [] { return Times(); }).large;
    if (!model)
        times.painted = times.whole;
    judgeInTeam(verdicts, u"Switching to %1 (at first, all in %2)"_s.arg(name, describe(first.whole)), times);
}

void browsePages(Browser& browser, QDate today)
{
    browser.open(ui::PageId::DeadLetters);
    browser.browse("deadLetters", {combo("state"), combo("type"), combo("project"), combo("age")});
    browser.time("deadLetters", u"regroup"_s, {combo("grouping")});
    browser.open(ui::PageId::Documents);
    browser.browse("documents", {combo("state", int(allOf<Health>().size()) + 1)});
    browser.open(ui::PageId::Logs);
    browser.browse("log", {combo("project"), buttons({"openRecords", "allRecords", "overdueRecords"}),
                           buttons({"RFI", "SUBMITTAL", "DRAWING_SET"})});

    const QStringList days{formatDate(today.addDays(-30)), formatDate(today.addYears(-1)),
                           formatDate(today.addYears(-3))};
    browser.open(ui::PageId::Arrivals);
    browser.onBoth(
        [&](Stage& stage) { stage.person.find<QLineEdit>("since")->setText(formatDate(today.addYears(-6))); });
    browser.browse("arrivals", {combo("project"), combo("type"), field("since", days)});
    browser.open(ui::PageId::AsOf);
    browser.browse("held", {combo("project"), combo("type"), field("asOf", days)});
    browser.open(ui::PageId::Activity);
    browser.time("finished", u"filter"_s, {checkBox("hideUnchanged")});
    browser.onBoth([](Stage& stage) { // Of two that are modal, a person would reach only one.
        auto* dialog = new ui::SearchDialog(stage.workspace, &stage.window);
        dialog->setModal(false);
        dialog->show();
    });
    browser.time("matches", u"search"_s, {searchField()});
}

} // namespace

void timeTeamBrowsing(Stage& stage, Verdicts& verdicts)
{
    stage.wait(4s);
    timeTeamSwitchTo(stage, ui::PageId::Activity, u"Activity"_s, "finished", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::DeadLetters, u"Dead letters"_s, "deadLetters", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::Documents, u"Documents"_s, "documents", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::Logs, u"Logs"_s, "log", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::Arrivals, u"Arrivals"_s, "arrivals", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::AsOf, u"As of"_s, "held", verdicts);
    timeTeamSwitchTo(stage, ui::PageId::Accounts, u"Accounts"_s, nullptr, verdicts);
    timeTeamSwitchTo(stage, ui::PageId::Overview, u"Overview"_s, nullptr, verdicts);
    Browser browser(Stages{&stage, nullptr}, verdicts);
    browsePages(browser, stage.backend.today());
}

void timeBrowsing(const Stages& stages, Verdicts& verdicts)
{
    timeSwitching(stages, verdicts);
    Browser browser(stages, verdicts);
    browsePages(browser, stages.large->backend.today());

    Comparison slowest;
    for (const auto& [work, times] : browser.slowest()) {
        verdicts.onGrowth("The slowest "_L1 + work, times);
        slowest.include(times);
    }
    verdicts.onTime(u"The slowest of all, to painted rows"_s, slowest.large.painted, longestAnswer);
    report(u"The same, until the list is counted too"_s, describe(slowest.large.whole));
}

} // namespace pulldesk::test
