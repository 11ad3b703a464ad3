#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Page.h"
#include "ui/settings/PolicyEditor.h"
#include "ui/settings/SettingsForm.h"

class QScrollArea;

namespace pulldesk::ui {

class SettingsPage : public Page
{
    Q_OBJECT

public:
    /// `backUps` are the window's actions that make and restore a backup.
    SettingsPage(Workspace& workspace, const QList<QAction*>& backUps);

    QList<QAction*> menuActions() const override { return {m_save, m_revert}; }
    /// Scrolls to it. The demo has none.
    void showTeam();

private:
    using Next = UnsavedEdits::Next;

    QLayout* makeBasics(const QList<QAction*>& backUps);
    QWidget* makeComputerPart();
    QWidget* makeBackupPart(const QList<QAction*>& backUps);
    void load();
    void setEdited(bool edited);
    void askToSave(const Next& next);
    // `next` follows only if all is saved.
    void save(const Next& next);
    void saveWithPassword(const Settings& settings, const Toast& done, const Next& next);
    void saveWith(const Settings& settings, const PasswordEntry& newPassword, const Toast& done, const Next& next);

    SettingsForm* m_form;
    PolicyEditor* m_policies;
    QScrollArea* m_scroll = nullptr;
    QWidget* m_team = nullptr;
    QList<std::pair<DocumentType, RetryPolicy>> m_shownPolicies;
    QLabel* m_unsaved;
    QAction* m_save;
    QAction* m_revert;
    LiveQuery m_live;
    LiveQuery m_liveBackup;
};

} // namespace pulldesk::ui
