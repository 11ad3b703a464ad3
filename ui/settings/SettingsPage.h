#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Page.h"
#include "ui/settings/PolicyEditor.h"
#include "ui/settings/SettingsForm.h"

namespace pulldesk::ui {

class SettingsPage : public Page
{
    Q_OBJECT

public:
    explicit SettingsPage(Workspace& workspace);

    QList<QAction*> menuActions() const override { return {m_save, m_revert}; }
    bool hasUnsavedEdits() const override { return m_revert->isEnabled(); }

private:
    QWidget* makeWindowCard();
    void load();
    void setEdited(bool edited);
    void save();
    void saveWithPassword(const Settings& settings, const Toast& done);
    void saveWith(const Settings& settings, const ProxyPasswordEntry& newPassword, const Toast& done);

    SettingsForm* m_form;
    PolicyEditor* m_policies;
    QLabel* m_unsaved;
    QAction* m_save;
    QAction* m_revert;
    LiveQuery m_live;
};

} // namespace pulldesk::ui
