#include "ui/documents/DetailFields.h"

namespace pulldesk::ui {
namespace {

QLineEdit* filledField(const char* name, Field field, const QString& text, const QString& placeholder = {})
{
    QLineEdit* edit = makeField(name, placeholder);
    edit->setAccessibleName(displayName(field));
    edit->setText(text);
    return edit;
}

QLineEdit* dateField(const char* name, Field field, QDate date)
{
    return filledField(name, field, formatDate(date), Tr::tr("Year-month-day"));
}

/// Two fields on one line, so that the dialog fits a small screen.
void addPair(QFormLayout* form, const QString& label, QWidget* first, const QString& secondLabel, QWidget* second)
{
    constexpr int secondLabelWidth = 90;
    auto* name = new QLabel(label);
    name->setBuddy(first);
    QLabel* secondName = makeLabel(secondLabel);
    secondName->setBuddy(second);
    secondName->setFixedWidth(secondLabelWidth);
    secondName->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    QHBoxLayout* both = row({first, secondName, second});
    both->setStretch(0, 1);
    both->setStretch(2, 1);
    form->addRow(name, both);
}

} // namespace

EditionFields::EditionFields(QFormLayout* form, const Edition& edition)
    : m_label(filledField("revisionLabel", Field::RevisionLabel, edition.label, Tr::tr("C, P01")))
    , m_issuedOn(dateField("issuedOn", Field::IssuedOn, edition.issuedOn))
{
    addPair(form, Tr::tr("&Revision"), m_label, Tr::tr("&Issued"), m_issuedOn);
}

Result<Edition> EditionFields::edition() const
{
    const auto date = parseDate(m_issuedOn->text());
    if (!date)
        return date.error();
    return Edition{singleLine(m_label->text()), *date};
}

void EditionFields::setEnabled(bool enabled) const
{
    m_label->setEnabled(enabled);
    m_issuedOn->setEnabled(enabled);
}

DetailFields::DetailFields(QFormLayout* form, const Clock& clock, const Choices& choices,
                           const DocumentDetails& details)
    : m_labelShown(details.facts.edition.label)
    , m_type(makeTypeCombo())
    , m_project(makeProjectCombo(choices.projects, details.project))
    , m_number(filledField("number", Field::Number, details.number))
    , m_title(filledField("title", Field::Title, details.title))
    , m_status(filledField("issuerStatus", Field::IssuerStatus, details.facts.status))
    , m_dueOn(dateField("dueOn", Field::DueOn, details.facts.dueOn))
    , m_ballInCourt(filledField("ballInCourt", Field::BallInCourt, details.facts.ballInCourt))
    , m_discipline(filledField("discipline", Field::Discipline, details.facts.discipline))
    , m_category(filledField("category", Field::Category, details.facts.category, Tr::tr("Addendum, ASI")))
    , m_account(makeAccountCombo(choices.accounts, details.account))
    , m_schedule(new ScheduleEditor(clock, details.schedule))
{
    chooseType(m_type, details.type);
    addPair(form, Tr::tr("&Project"), m_project, Tr::tr("T&ype"), m_type);
    form->addRow(Tr::tr("&Number"), m_number);
    form->addRow(Tr::tr("&Title"), m_title);
    m_edition.emplace(form, details.facts.edition);
    addPair(form, Tr::tr("Dis&cipline"), m_discipline, Tr::tr("Cate&gory"), m_category);
    addPair(form, Tr::tr("Issu&er's status"), m_status, Tr::tr("&Due"), m_dueOn);
    form->addRow(Tr::tr("&Ball in court"), m_ballInCourt);
    form->addRow(Tr::tr("&Account"), m_account);
    form->addRow(Tr::tr("&Schedule"), m_schedule);
}

Result<DocumentChange> DetailFields::change() const
{
    const auto schedule = m_schedule->schedule();
    const auto edition = m_edition.value().edition();
    const auto dueOn = parseDate(m_dueOn->text());
    if (!schedule)
        return schedule.error();
    if (!edition || !dueOn)
        return edition ? dueOn.error() : edition.error();
    return DocumentChange{.type = chosenType(m_type),
                          .project = m_project->currentText(),
                          .number = m_number->text(),
                          .title = m_title->text(),
                          .account = std::make_optional(chosenAccount(m_account)),
                          .schedule = *schedule,
                          .revisionLabel =
                              edition->label == m_labelShown ? std::nullopt : std::optional(edition->label),
                          .issuedOn = edition->issuedOn,
                          .issuerStatus = m_status->text(),
                          .dueOn = *dueOn,
                          .ballInCourt = m_ballInCourt->text(),
                          .discipline = m_discipline->text(),
                          .category = m_category->text()};
}

void DetailFields::setSingle(bool single) const
{
    m_number->setEnabled(single);
    m_title->setEnabled(single);
    m_edition.value().setEnabled(single);
}

} // namespace pulldesk::ui
