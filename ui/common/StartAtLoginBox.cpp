#include "ui/common/StartAtLoginBox.h"

namespace pulldesk::ui {

StartAtLoginBox::StartAtLoginBox(Workspace& workspace)
    : QCheckBox(tr("Start when I log in"))
    , m_surroundings(workspace.surroundings())
{
    setObjectName(u"startAtLogin"_s);
    setEnabled(bool(m_surroundings.startsAtLogin));
    connect(this, &QCheckBox::clicked, this, [this, &workspace](bool wanted) {
        if (const auto set = m_surroundings.setStartsAtLogin(wanted); !set)
            emit workspace.toastRequested({set.error().message, Tone::Bad});
        setChecked(m_surroundings.startsAtLogin());
    });
}

void StartAtLoginBox::showEvent(QShowEvent* event)
{
    setChecked(m_surroundings.startsAtLogin && m_surroundings.startsAtLogin());
    QCheckBox::showEvent(event);
}

} // namespace pulldesk::ui
