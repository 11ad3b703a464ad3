#pragma once

#include "core/retry/Policies.h"
#include "ui/common/Widgets.h"

class QCheckBox;

namespace pulldesk::ui {

/// Edits the retry policy of each type. It validates as one types, and previews the waits.
class PolicyEditor : public QWidget
{
    Q_OBJECT

public:
    PolicyEditor();

    void setPolicies(const Policies& policies);
    /// The last valid policy of each type.
    QList<std::pair<DocumentType, RetryPolicy>> policies() const;
    bool isValid() const { return m_valid; }

signals:
    void edited();

private:
    DocumentType type() const;
    void showType();
    Result<RetryPolicy, PolicyError> read() const;
    void validate();

    Policies m_policies;
    QComboBox* m_type;
    QPushButton* m_useForAll;
    QMap<PolicyField, QLineEdit*> m_fields;
    QComboBox* m_jitter;
    QComboBox* m_longWait;
    QCheckBox* m_idempotency;
    QLabel* m_preview;
    bool m_valid = true;
};

} // namespace pulldesk::ui
