#pragma once

#include "ui/common/CellModel.h"
#include "ui/common/Page.h"
#include "ui/common/RowTable.h"
#include "ui/overview/DayChart.h"
#include "ui/overview/ProjectPanel.h"

class QStackedLayout;

namespace pulldesk::ui {

/// The first page: what needs a person, what is new, and where the gaps are. With nothing tracked, the welcome.
class OverviewPage : public Page
{
    Q_OBJECT

public:
    /// `starts` are the welcome's actions.
    OverviewPage(Workspace& workspace, const QList<QAction*>& starts);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Tile
    {
        QLabel* figure;
        QLabel* detail;
        QPushButton* button;
    };

    static Tile makeTile(const char* name, const QString& verb);
    static QWidget* makeTileCard(const char* icon, const QString& title, const Tile& tile);
    QWidget* makeDashboard();
    void askNews();
    void showStatus(const Status& status);
    void showCoverage(const QList<Coverage>& coverage);
    void showAccounts(const QList<AccountHealth>& accounts);
    void showChosenProject();

    Tile m_needs;
    Tile m_news;
    Tile m_gaps;
    CellModel* m_coverageModel;
    CellModel* m_accountModel;
    RowTable* m_coverageTable;
    RowTable* m_accountTable;
    DayChart* m_chart;
    ProjectPanel* m_project;
    QWidget* m_accountCard = nullptr;
    QStackedLayout* m_side = nullptr; ///< The chart and the accounts, or the project that is open.
    QStackedLayout* m_faces;
    LiveQuery m_liveStatus;
    LiveQuery m_liveCoverage;
    LiveQuery m_liveNews;
    QList<Coverage> m_coverage;
};

} // namespace pulldesk::ui
