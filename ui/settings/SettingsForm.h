#pragma once

#include "core/domain/Settings.h"
#include "ui/common/Widgets.h"

class QFormLayout;
class QSpinBox;

namespace pulldesk::ui {

/// The fields of Settings, on two cards: the archive and the network.
class SettingsForm : public QWidget
{
    Q_OBJECT

public:
    SettingsForm();

    void setSettings(const Settings& settings);
    Result<Settings> settings() const;
    /// Empty if none was entered.
    QString newProxyPassword() const;
    /// As it was last set.
    const Settings& shown() const { return m_shown; }

signals:
    void edited();

private:
    QWidget* makeArchiveCard();
    QWidget* makeNetworkCard();
    Result<ProxyChoice> proxy() const;
    void showConsequences();

    Settings m_shown;
    QLineEdit* m_archive;
    QLineEdit* m_folders;
    QLineEdit* m_template;
    QLabel* m_example;
    QLineEdit* m_largest;
    QFormLayout* m_network;
    QSpinBox* m_parallel;
    QSpinBox* m_perHost;
    QComboBox* m_proxyMode;
    QLineEdit* m_proxyAddress;
    QLineEdit* m_proxyUser;
    QLineEdit* m_proxyPassword;
    QLineEdit* m_caFile;
    QComboBox* m_secrets;
    QLabel* m_secretsWarning;
};

} // namespace pulldesk::ui
