#include "ui/settings/PolicyEditor.h"

#include "core/domain/Health.h"
#include "ui/common/Choices.h"
#include "ui/common/FormDialog.h"

#include <QCheckBox>

namespace pulldesk::ui {
namespace {

QString describeWaits(const RetryPolicy& policy)
{
    if (policy->maxAttempts == 1)
        return Tr::tr("One attempt, and no retry.");
    const auto range = [](Duration least, Duration most) {
        return least == most ? describeDuration(most)
                             : Tr::tr("%1 to %2").arg(describeDuration(least), describeDuration(most));
    };
    QStringList waits;
    Duration least{};
    Duration most{};
    for (int number = 1; number < policy->maxAttempts; ++number) {
        waits << range(policy.backoff(number, 0), policy.backoff(number, 1));
        least += policy.backoff(number, 0);
        most += policy.backoff(number, 1);
    }
    return Tr::tr("Waits: %1.\nA dead letter after %2 of waiting, unless the vendor asks for more.")
        .arg(waits.join(u" · "), range(least, most));
}

} // namespace

PolicyEditor::PolicyEditor()
    : m_type(makeTypeCombo())
    , m_useForAll(makeButton(tr("Use for every type"), "useForAll"))
    , m_jitter(makeCombo("jitter"))
    , m_longWait(makeCombo("longWait"))
    , m_idempotency(new QCheckBox(tr("Note each download made just to compare")))
    , m_preview(makeLabel({}, TextStyle::Muted, "waits"))
{
    m_jitter->addItems(
        {tr("Additive: a little on top"), tr("Full: anything up to the wait"), tr("Proportional: around the wait")});
    m_longWait->addItems({tr("Wait as long as it asks"), tr("Come back after the max backoff")});
    QFormLayout* form = makeForm();
    const auto add = [&](PolicyField which, const char* name, const QString& label, const QString& hint) {
        form->addRow(label, m_fields[which] = makeField(name, hint));
        connect(m_fields[which], &QLineEdit::textEdited, this, &PolicyEditor::validate);
    };
    form->addRow(tr("Type"), row({m_type, m_useForAll, Stretch()}));
    add(PolicyField::MaxAttempts, "maxAttempts", tr("Max attempts"), tr("1 to %1").arg(RetryPolicy::mostAttempts));
    add(PolicyField::BaseDelay, "baseDelay", tr("Base delay"), u"2s"_s);
    add(PolicyField::MaxBackoff, "maxBackoff", tr("Max backoff"), u"5m"_s);
    form->addRow(tr("Jitter"), m_jitter);
    form->addRow(tr("A vendor's long wait"), m_longWait);
    add(PolicyField::ConnectTimeout, "connectTimeout", tr("Connect timeout"), u"10s"_s);
    add(PolicyField::ReadTimeout, "readTimeout", tr("Read timeout"), u"5m"_s);
    add(PolicyField::RepollAfter, "repollAfter", tr("Re-poll after"), tr("Off, or a time such as 6h"));
    form->addRow(tr("Idempotency"), m_idempotency);
    setLayout(column({form, m_preview}, 12));

    for (QComboBox* combo : {m_jitter, m_longWait}) {
        connect(combo, &QComboBox::activated, this, &PolicyEditor::validate);
    }
    connect(m_idempotency, &QCheckBox::clicked, this, &PolicyEditor::validate);
    connect(m_type, &QComboBox::currentIndexChanged, this, &PolicyEditor::showType);
    connect(m_useForAll, &QPushButton::clicked, this, [this] {
        for (const DocumentType each : allOf<DocumentType>())
            m_policies[each] = m_policies[type()];
        emit edited();
    });
}

DocumentType PolicyEditor::type() const
{
    return chosenType(m_type).value();
}

void PolicyEditor::setPolicies(const Policies& policies)
{
    m_policies = policies;
    showType();
}

QList<std::pair<DocumentType, RetryPolicy>> PolicyEditor::policies() const
{
    QList<std::pair<DocumentType, RetryPolicy>> all;
    for (const DocumentType each : allOf<DocumentType>())
        all.emplace_back(each, m_policies[each]);
    return all;
}

void PolicyEditor::showType()
{
    const PolicyFields fields = m_policies[type()].fields();
    m_fields[PolicyField::MaxAttempts]->setText(QString::number(fields.maxAttempts));
    m_fields[PolicyField::BaseDelay]->setText(formatDuration(fields.baseDelay));
    m_fields[PolicyField::MaxBackoff]->setText(formatDuration(fields.maxBackoff));
    m_fields[PolicyField::ConnectTimeout]->setText(formatDuration(fields.timeouts.connect));
    m_fields[PolicyField::ReadTimeout]->setText(formatDuration(fields.timeouts.read));
    m_fields[PolicyField::RepollAfter]->setText(fields.repollAfter ? formatDuration(*fields.repollAfter) : QString());
    m_jitter->setCurrentIndex(int(fields.jitter));
    m_longWait->setCurrentIndex(int(fields.longWait));
    m_idempotency->setChecked(fields.requireIdempotency);
    const QSignalBlocker notByThePerson(this);
    validate();
}

Result<RetryPolicy, PolicyError> PolicyEditor::read() const
{
    PolicyFields fields{.maxAttempts = m_fields[PolicyField::MaxAttempts]->text().trimmed().toInt(),
                        .jitter = Jitter(m_jitter->currentIndex()),
                        .longWait = LongWait(m_longWait->currentIndex()),
                        .requireIdempotency = m_idempotency->isChecked()};
    QList<std::pair<PolicyField, Duration*>> durations{{PolicyField::BaseDelay, &fields.baseDelay},
                                                       {PolicyField::MaxBackoff, &fields.maxBackoff},
                                                       {PolicyField::ConnectTimeout, &fields.timeouts.connect},
                                                       {PolicyField::ReadTimeout, &fields.timeouts.read}};
    if (const QString repoll = m_fields[PolicyField::RepollAfter]->text().trimmed();
        !repoll.isEmpty() && repoll.compare("off"_L1, Qt::CaseInsensitive) != 0)
        durations.emplace_back(PolicyField::RepollAfter, &fields.repollAfter.emplace());
    for (const auto& [which, duration] : durations) {
        const auto parsed = parseDuration(m_fields[which]->text().trimmed());
        if (!parsed)
            return PolicyError{which, parsed.error().message};
        *duration = *parsed;
    }
    return RetryPolicy::create(fields);
}

void PolicyEditor::validate()
{
    const auto policy = read();
    m_valid = bool(policy);
    if (policy)
        m_policies[type()] = *policy;
    for (auto field = m_fields.cbegin(); field != m_fields.cend(); ++field)
        setRole(*field, !policy && policy.error().field == field.key() ? "error" : "body");
    m_preview->setText(policy ? describeWaits(*policy) : policy.error().message);
    setTextStyle(m_preview, policy ? TextStyle::Muted : TextStyle::Error);
    m_type->setEnabled(m_valid);
    m_useForAll->setEnabled(m_valid);
    emit edited();
}

} // namespace pulldesk::ui
