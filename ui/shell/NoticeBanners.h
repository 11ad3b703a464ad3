#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// A banner for each notice, which a person can mark as read. They take no room while there is none.
class NoticeBanners : public QWidget
{
    Q_OBJECT

public:
    explicit NoticeBanners(Workspace& workspace);

    void setNotices(const QList<Notice>& notices);

private:
    QWidget* makeBanner(const Notice& notice);

    Workspace& m_workspace;
    QList<Notice> m_notices;
};

} // namespace pulldesk::ui
