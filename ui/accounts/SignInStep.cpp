#include "ui/accounts/SignInStep.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGridLayout>
#include <QGuiApplication>
#include <QHideEvent>

namespace pulldesk::ui {

SignInStep::SignInStep(Workspace& workspace, AccountDraft& draft, Purpose purpose)
    : WizardStep(workspace, draft)
    , m_purpose(purpose)
    , m_why(makeLabel({}, TextStyle::Body, "whyPermission"))
    , m_allow(new QCheckBox)
    , m_permission(makePanel("caution", padded(column({m_allow, m_why}, 4), 12, 10)))
    , m_signIn(makeButton(tr("Sign in with the browser"), "signIn"))
    , m_test(makeButton(tr("Test again"), "test"))
    , m_copyLink(makeButton(tr("Copy the sign-in link"), "copyLink"))
    , m_code(makeField("code", tr("Paste the code that the browser shows")))
    , m_submitCode(makeButton(tr("Use code"), "submitCode"))
    , m_codeRow(makePanel("clear", row({m_code, m_submitCode})))
    , m_status(makeLabel({}, TextStyle::Body, "status"))
{
    auto* steps = new QGridLayout;
    steps->setSpacing(10);
    steps->setColumnStretch(1, 1);
    for (const TestStep step : allOf<TestStep>()) {
        steps->addWidget(m_marks.emplace_back(makeIconLabel({})), int(step), 0);
        steps->addWidget(makeLabel(displayName(step)), int(step), 1);
        steps->addWidget(
            m_verdicts.emplace_back(makeLabel({}, TextStyle::Muted, qPrintable(keyOf(step) + "Verdict"_L1))), int(step),
            2);
        m_verdicts.last()->setWordWrap(false);
    }
    m_allow->setObjectName(u"allowTypes"_s);
    m_allow->setChecked(true);
    m_code->setAccessibleName(m_code->placeholderText());
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    setLayout(column(
        {m_permission, row({m_signIn, m_test, m_copyLink, Stretch()}), m_codeRow, makeCard(steps), m_status, Stretch()},
        12));
    connect(m_signIn, &QPushButton::clicked, this, &SignInStep::signIn);
    connect(m_test, &QPushButton::clicked, this, &SignInStep::test);
    connect(m_code, &QLineEdit::returnPressed, m_submitCode, &QPushButton::click);
}

QString SignInStep::title() const
{
    return m_purpose == Purpose::Access ? tr("Sign in and test") : tr("One more permission");
}

QString SignInStep::explanation() const
{
    if (m_purpose == Purpose::Permission)
        return tr("Sign in once more to grant it, or go back and untick the type.");
    return draft().account.grant == Grant::Code
               ? tr("You sign in on the vendor's own page. Pulldesk never sees your password.")
               : tr("Pulldesk signs in with what you entered. To change that, edit the account.");
}

// A first sign-in asks for what the usual types need, so that most people sign in only once.
QList<DocumentType> SignInStep::lackingTypes() const
{
    if (m_purpose == Purpose::Permission)
        return draft().ungranted(draft().rules.keys());
    return draft().isSignedIn ? QList<DocumentType>() : draft().ungranted(draft().usualTypes);
}

void SignInStep::enter()
{
    const bool byPerson = draft().account.grant == Grant::Code;
    m_signIn->setVisible(byPerson);
    const QList<DocumentType> lacking = lackingTypes();
    m_permission->setVisible(!lacking.isEmpty());
    m_allow->setEnabled(true);
    m_allow->setVisible(m_purpose == Purpose::Access);
    m_allow->setText(tr("&Allow pulling %1").arg(namesOf(lacking)));
    m_why->setText(
        tr("%1 exports %2 only with a permission to write. Pulldesk uses it for that, and changes nothing there.")
            .arg(vendorOf(draft().account.kind).name, namesOf(lacking)));
    const bool mustSignIn = byPerson && (!draft().isSignedIn || !lacking.isEmpty());
    m_test->setVisible(!mustSignIn);
    if (!mustSignIn)
        return test();
    begin({});
    m_signIn->setFocus();
}

void SignInStep::hideEvent(QHideEvent* event)
{
    // Minimising the window, to get at the browser, must not call the sign-in off.
    if (!event->spontaneous())
        m_work.reset();
    WizardStep::hideEvent(event);
}

void SignInStep::begin(const QString& status)
{
    m_work = std::make_unique<QObject>();
    m_code->clear();
    m_passed = false;
    m_copyLink->hide();
    m_codeRow->hide();
    m_status->setText(status);
    setTextStyle(m_status, TextStyle::Body);
    showSteps({});
    emit canCommitChanged();
}

void SignInStep::signIn()
{
    begin(tr("Waiting for you to sign in, in the browser…"));
    const auto prompt = [this](const Result<SignInPrompt>& shown) {
        if (shown)
            showPrompt(*shown);
        else
            showError(shown.error().message);
    };
    const QList<DocumentType> declined = m_allow->isChecked() ? QList<DocumentType>() : lackingTypes();
    const QList<DocumentType> asked =
        draft().grantedTypes + (declined.isEmpty() ? lackingTypes() : QList<DocumentType>());
    const auto conclude = [this, asked, declined](const Result<void>& signedIn) {
        if (!signedIn)
            return showError(signedIn.error().message);
        draft().grantedTypes = asked;
        draft().usualTypes.removeIf([&](DocumentType type) { return declined.contains(type); });
        m_allow->setEnabled(false);
        draft().isSignedIn = true;
        // The test replaces the sign-in, which is still calling back.
        QMetaObject::invokeMethod(this, &SignInStep::test, Qt::QueuedConnection);
    };
    workspace().accountSetup().signIn(draft().account, asked, m_work.get(), prompt, conclude);
}

void SignInStep::showPrompt(const SignInPrompt& prompt)
{
    if (prompt.submitCode) {
        m_codeRow->show();
        m_code->setFocus();
        connect(m_submitCode, &QPushButton::clicked, m_work.get(),
                [this, prompt] { prompt.submitCode(m_code->text()); });
    }
    m_copyLink->show();
    connect(m_copyLink, &QPushButton::clicked, m_work.get(),
            [link = prompt.address] { QGuiApplication::clipboard()->setText(link.toString(QUrl::FullyEncoded)); });
    workspace().surroundings().openSignInPage(prompt.address);
}

void SignInStep::showError(const QString& message)
{
    m_codeRow->hide();
    m_status->setText(message);
    setTextStyle(m_status, TextStyle::Error);
}

void SignInStep::test()
{
    begin(tr("Testing…"));
    m_test->show();
    const auto show = [this](const Result<TestReport>& report) {
        if (report)
            showReport(*report);
        else
            showError(report.error().message);
    };
    workspace().accountSetup().test(draft().account, draft().grantedTypes, m_work.get(), show);
}

void SignInStep::showReport(const TestReport& report)
{
    showSteps(report);
    if (report.isSignedIn())
        draft().isSignedIn = true;
    draft().projects = report.projects;
    m_status->setText(!report.message.isEmpty() ? report.message
                      : report.projects.isEmpty()
                          ? tr("The account works.")
                          : counted(report.projects.size(), tr("The account works, and sees %1 project."),
                                    tr("The account works, and sees %1 projects.")));
    setTextStyle(m_status, report.failedStep ? TextStyle::Error : TextStyle::Body);
    // Pulls wait for an archive that is not there, so that is no reason to stop here.
    m_passed = report.failedStep.value_or(TestStep::Archive) == TestStep::Archive;
    emit canCommitChanged();
    if (!report.failedStep)
        emit passed();
}

void SignInStep::showSteps(const std::optional<TestReport>& report)
{
    for (const TestStep step : allOf<TestStep>()) {
        const bool failed = report && report->failedStep == step;
        const bool sound = report && report->hasPassed(step);
        setLabelIcon(m_marks[int(step)], failed  ? themedIcon("error", Tone::Bad)
                                         : sound ? themedIcon("check", Tone::Good)
                                                 : themedIcon("dash", Tone::Muted));
        m_verdicts[int(step)]->setText(failed ? tr("Failed") : sound ? tr("Passed") : tr("Not tested"));
    }
}

} // namespace pulldesk::ui
