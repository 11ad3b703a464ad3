#pragma once

#include "core/domain/Settings.h"
#include "ui/common/Widgets.h"

class QFormLayout;
class QSpinBox;

namespace pulldesk::ui {

/// The fields of Settings, in three parts for the page to place.
class SettingsForm : public QObject
{
    Q_OBJECT

public:
    explicit SettingsForm(QObject* parent);

    QWidget* filesPart() const { return m_filesPart; }
    QWidget* proxyPart() const { return m_proxyPart; }
    QWidget* limitsPart() const { return m_limitsPart; }

    void setSettings(const Settings& settings);
    Result<Settings> settings() const;
    /// Empty if none was entered.
    QString newProxyPassword() const;
    /// As it was last set.
    const Settings& shown() const { return m_shown; }

signals:
    void edited();

private:
    QWidget* makeFilesPart();
    QWidget* makeProxyPart();
    QWidget* makeLimitsPart();
    Result<ProxyChoice> proxy() const;
    void showConsequences();

    Settings m_shown;
    QLineEdit* m_archive;
    QLineEdit* m_folders;
    QLineEdit* m_template;
    QLabel* m_example;
    QLineEdit* m_largest;
    QFormLayout* m_network;
    QFormLayout* m_limits;
    QSpinBox* m_parallel;
    QSpinBox* m_perHost;
    QSpinBox* m_segments;
    QComboBox* m_proxyMode;
    QLineEdit* m_proxyAddress;
    QLineEdit* m_proxyUser;
    QLineEdit* m_proxyPassword;
    QLineEdit* m_caFile;
    QComboBox* m_secrets;
    QLabel* m_secretsWarning;
    QWidget* m_filesPart;
    QWidget* m_proxyPart;
    QWidget* m_limitsPart;
};

} // namespace pulldesk::ui
