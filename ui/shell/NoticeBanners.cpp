#include "ui/shell/NoticeBanners.h"

namespace pulldesk::ui {

NoticeBanners::NoticeBanners(Workspace& workspace)
    : m_workspace(workspace)
{
    setObjectName(u"notices"_s);
    setLayout(column({}, 6));
    layout()->setContentsMargins(16, 10, 16, 0);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void NoticeBanners::setNotices(const QList<Notice>& notices)
{
    if (std::exchange(m_notices, notices) == notices)
        return;
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const Notice& notice : notices)
        layout()->addWidget(makeBanner(notice));
    setVisible(!notices.isEmpty());
}

QWidget* NoticeBanners::makeBanner(const Notice& notice)
{
    QLabel* since = makeLabel(describeTimeInFull(notice.since), TextStyle::Muted);
    since->setWordWrap(false);
    QPushButton* button = makeButton(tr("Mark as read"), "markRead");
    connect(button, &QPushButton::clicked, this, [this, kind = notice.kind] {
        m_workspace.act([kind](Desk& desk) { return desk.queue.markRead({kind}); });
    });
    QHBoxLayout* content = row({makeIconLabel(themedIcon("warning", Tone::Warning)),
                                makeLabel(notice.message, TextStyle::Body, "notice"), since, button},
                               12);
    content->setStretch(1, 1);
    return makePanel("caution", padded(content, 12, 6));
}

} // namespace pulldesk::ui
