#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

class FormDialog;

/// A banner for each hold, with whose documents it holds, its reason, its end and the way to end it. It takes no room
/// while there is none.
class HoldBanners : public QWidget
{
    Q_OBJECT

public:
    /// The banners are live while `page` is shown.
    HoldBanners(Workspace& workspace, QWidget* page);

private:
    struct Banner
    {
        Hold hold;
        QWidget* frame;
        QLabel* subject;
        QLabel* reason;
        QLabel* end;
    };

    void showHolds(const QList<Held>& holds);
    Banner makeBanner(const Hold& hold);
    void resume(const HoldScope& scope);
    void confirmNewArchive();
    void confirmTakeOver();
    void resumeArchiveAfter(FormDialog* question);
    void showEnds();

    Workspace& m_workspace;
    LiveQuery m_live;
    QList<Banner> m_banners;
    QVBoxLayout* m_list;
    QLabel* m_more;
    QTimer m_countdown;
    bool m_archiveIsAway = false;
};

} // namespace pulldesk::ui
