#pragma once

#include "ui/common/Workspace.h"

#include <QCheckBox>

namespace pulldesk::ui {

/// Shows whether the program starts at login, and changes that with a click: there is nothing to save.
class StartAtLoginBox : public QCheckBox
{
    Q_OBJECT

public:
    explicit StartAtLoginBox(Workspace& workspace);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const Surroundings& m_surroundings;
};

} // namespace pulldesk::ui
