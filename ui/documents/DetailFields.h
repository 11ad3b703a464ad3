#pragma once

#include "ui/common/FormDialog.h"
#include "ui/common/ScheduleEditor.h"
#include "ui/common/Workspace.h"

// Groups of fields that several dialogs share. Each adds its rows to a form, which owns them.

namespace pulldesk::ui {

class EditionFields
{
public:
    EditionFields(QFormLayout* form, const Edition& edition);

    Result<Edition> edition() const;
    void setEnabled(bool enabled) const;

private:
    QLineEdit* m_label;
    QLineEdit* m_issuedOn;
};

/// All details of a document but its link.
class DetailFields
{
public:
    DetailFields(QFormLayout* form, const Clock& clock, const Choices& choices, const DocumentDetails& details);

    /// The label is set only if it was altered, as setting it vouches for the stored file.
    Result<DocumentChange> change() const;
    /// Several documents cannot share a number, a title or a revision.
    void setSingle(bool single) const;

private:
    QString m_labelShown;
    QComboBox* m_type;
    QComboBox* m_project;
    QLineEdit* m_number;
    QLineEdit* m_title;
    std::optional<EditionFields> m_edition;
    QLineEdit* m_status;
    QLineEdit* m_dueOn;
    QLineEdit* m_ballInCourt;
    QLineEdit* m_discipline;
    QLineEdit* m_category;
    QComboBox* m_account;
    ScheduleEditor* m_schedule;
};

} // namespace pulldesk::ui
