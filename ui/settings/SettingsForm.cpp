#include "ui/settings/SettingsForm.h"

#include "core/archive/FolderTemplate.h"
#include "core/archive/NameTemplate.h"
#include "core/domain/ProxyText.h"
#include "ui/common/FormDialog.h"

#include <QDir>
#include <QSpinBox>

namespace pulldesk::ui {
namespace {

QSpinBox* makeCount(const char* name, const QString& accessibleName, const QString& suffix)
{
    auto* count = new QSpinBox;
    count->setObjectName(QString::fromLatin1(name));
    count->setAccessibleName(accessibleName);
    count->setRange(1, Settings::mostParallel);
    count->setSuffix(u' ' + suffix);
    guardFromWheel(count);
    return count;
}

} // namespace

SettingsForm::SettingsForm(QObject* parent)
    : QObject(parent)
    , m_archive(makeField("archive"))
    , m_folders(makeField("folderTemplate", FolderTemplate().toString()))
    , m_template(makeField("nameTemplate", NameTemplate().toString()))
    , m_example(makeLabel({}, TextStyle::Body, "nameExample"))
    , m_largest(makeField("largestFile", u"20 GiB"_s))
    , m_network(makeForm())
    , m_limits(makeForm())
    , m_parallel(makeCount("maxParallel", tr("Pulls at once"), tr("in all")))
    , m_perHost(makeCount("maxPerHost", tr("Pulls at once from one host"), tr("for each host")))
    , m_segments(makeCount("maxSegments", tr("Connections for a large file"), tr("at most")))
    , m_proxyMode(makeCombo("proxyMode"))
    , m_proxyAddress(makeField("proxyAddress", tr("host:port")))
    , m_proxyUser(makeField("proxyUser", tr("Optional")))
    , m_proxyPassword(makeField("proxyPassword"))
    , m_caFile(makeField("caFile", tr("Only if your network inspects TLS")))
    , m_secrets(makeCombo("secrets"))
    , m_secretsWarning(makeLabel(tr("Secrets do not move: each account will need its secret and its sign-in again."),
                                 TextStyle::Error))
    , m_filesPart(makeFilesPart())
    , m_proxyPart(makeProxyPart())
    , m_limitsPart(makeLimitsPart())
{
    const auto noteEdit = [this] {
        showConsequences();
        emit edited();
    };
    for (const QWidget* part : {m_filesPart, m_proxyPart, m_limitsPart}) {
        for (QLineEdit* field : part->findChildren<QLineEdit*>())
            connect(field, &QLineEdit::textChanged, this, noteEdit);
    }
    for (QSpinBox* count : {m_parallel, m_perHost, m_segments})
        connect(count, &QSpinBox::valueChanged, this, noteEdit);
    for (QComboBox* combo : {m_proxyMode, m_secrets}) {
        connect(combo, &QComboBox::activated, this, noteEdit);
    }
}

QWidget* SettingsForm::makeFilesPart()
{

    QFormLayout* form = makeForm();
    const auto add = [form](const QString& label, QWidget* field, const QString& hint) {
        QWidget* input = field->focusProxy() ? field->focusProxy() : field;
        input->setAccessibleName(label);
        input->setAccessibleDescription(hint);
        form->addRow(label, column({field, makeLabel(hint, TextStyle::Muted)}, 2));
    };
    add(tr("Archive folder"), withBrowseButton(m_archive, Browse::Folder),
        tr("When you save another one, Pulldesk offers to move the files."));
    add(tr("Folders in it"), m_folders, tr("With / between them: {project} {type} {discipline} {category}"));
    add(tr("File names"), m_template,
        tr("Those four, {number} {title} {revision_label} {issued_on}, and {name} for the vendor's file name"));
    form->addRow(m_example);
    return makePanel("clear", padded(form, 0, 0));
}

QWidget* SettingsForm::makeProxyPart()
{
    m_proxyMode->addItems({tr("The system's"), tr("None"), tr("Manual")});
    m_caFile->setAccessibleName(tr("Extra CA file"));
    m_proxyPassword->setEchoMode(QLineEdit::Password);
    m_network->addRow(tr("Proxy"), m_proxyMode);
    m_network->addRow(tr("Proxy address"), m_proxyAddress);
    m_network->addRow(tr("Proxy user"), m_proxyUser);
    m_network->addRow(tr("Proxy password"), m_proxyPassword);
    m_network->addRow(tr("Extra CA file"), withBrowseButton(m_caFile, Browse::File));
    return makePanel("clear", padded(m_network, 0, 0));
}

QWidget* SettingsForm::makeLimitsPart()
{
    m_secrets->addItems({tr("In the system's keychain"), tr("In a file that only my user can read")});
    m_limits->addRow(tr("Pulls at once"), row({m_parallel, m_perHost}));
    m_segments->setToolTip(
        tr("A large file comes in several parts at once, where that is faster. 1 switches this off."));
    m_segments->setSpecialValueText(tr("1: never split"));
    m_limits->addRow(tr("Connections for a large file"), m_segments);
    m_limits->addRow(tr("Largest file"), m_largest);
    m_limits->addRow(tr("Secrets"), m_secrets);
    m_limits->addRow(m_secretsWarning);
    return makePanel("clear", padded(m_limits, 0, 0));
}

void SettingsForm::setSettings(const Settings& settings)
{
    const QSignalBlocker notByThePerson(this);
    m_shown = settings;
    m_archive->setText(QDir::toNativeSeparators(settings.archiveDir));
    m_folders->setText(settings.folderTemplate);
    m_template->setText(settings.nameTemplate);
    m_largest->setText(describeSize(settings.maxFileSize));
    m_parallel->setValue(settings.maxParallel);
    m_perHost->setValue(settings.maxPerHost);
    m_segments->setValue(settings.maxSegments);
    m_proxyMode->setCurrentIndex(int(settings.proxy.mode));
    m_proxyAddress->setText(settings.proxy.host.isEmpty()
                                ? QString()
                                : formatProxy({ProxyChoice::Mode::Manual, settings.proxy.host, settings.proxy.port}));
    m_proxyUser->setText(settings.proxy.user);
    m_proxyPassword->clear();
    m_caFile->setText(QDir::toNativeSeparators(settings.caFile));
    m_secrets->setCurrentIndex(int(settings.secretStorage));
    showConsequences();
}

void SettingsForm::showConsequences()
{
    for (QLineEdit* field : {m_proxyAddress, m_proxyUser, m_proxyPassword})
        m_network->setRowVisible(field, m_proxyMode->currentIndex() == int(ProxyChoice::Mode::Manual));
    const auto chosenProxy = proxy();
    m_proxyPassword->setPlaceholderText(chosenProxy && *chosenProxy == m_shown.proxy
                                            ? tr("Leave empty to keep the present one")
                                            : tr("For this address and user"));
    m_limits->setRowVisible(m_secretsWarning, m_secrets->currentIndex() != int(m_shown.secretStorage));
    const auto naming =
        m_template->text().trimmed().isEmpty() ? NameTemplate() : NameTemplate::parse(m_template->text());
    const auto folders = FolderTemplate::parse(m_folders->text());
    setTextStyle(m_example, naming && folders ? TextStyle::Body : TextStyle::Error);
    if (!naming || !folders)
        return m_example->setText((naming ? folders.error() : naming.error()).message);
    const DocumentDetails sample{.type = DocumentType::Rfi,
                                 .project = tr("Clinic"),
                                 .number = u"042"_s,
                                 .title = tr("Slab edge"),
                                 .facts = {.edition = {u"B"_s, QDate(2026, 3, 31)},
                                           .status = tr("Open"),
                                           .discipline = tr("Structural"),
                                           .category = tr("Design")}};
    const QString name = naming->fileName(
        {sample.number, sample.title, sample.project, displayName(sample.type), u"rfi_42.pdf"_s, sample.facts});
    m_example->setText(tr("For example: %1").arg((folders->foldersFor(sample, {}) << name).join(QDir::separator())));
}

Result<Settings> SettingsForm::settings() const
{
    Settings settings{.archiveDir = QDir::fromNativeSeparators(m_archive->text().trimmed()),
                      .maxParallel = m_parallel->value(),
                      .maxPerHost = m_perHost->value(),
                      .maxSegments = m_segments->value(),
                      .nameTemplate = m_template->text().trimmed(),
                      .folderTemplate = m_folders->text().trimmed(),
                      .caFile = QDir::fromNativeSeparators(m_caFile->text().trimmed()),
                      .secretStorage = SecretStorage(m_secrets->currentIndex())};
    if (!QDir::isAbsolutePath(settings.archiveDir))
        return Error{tr("Give the archive folder's whole path.")};
    // The size is shown rounded.
    const auto largest =
        m_largest->text() == describeSize(m_shown.maxFileSize) ? m_shown.maxFileSize : parseSize(m_largest->text());
    if (!largest)
        return largest.error();
    settings.maxFileSize = *largest;
    const auto chosenProxy = proxy();
    if (!chosenProxy)
        return chosenProxy.error();
    settings.proxy = *chosenProxy;
    return settings;
}

Result<ProxyChoice> SettingsForm::proxy() const
{
    if (const auto mode = ProxyChoice::Mode(m_proxyMode->currentIndex()); mode != ProxyChoice::Mode::Manual)
        return ProxyChoice{mode};
    const auto address = parseProxy(m_proxyAddress->text());
    if (!address)
        return address.error();
    ProxyChoice choice = address->choice;
    choice.user = m_proxyUser->text().trimmed();
    return choice;
}

QString SettingsForm::newProxyPassword() const
{
    const auto choice = proxy();
    return choice && !choice->user.isEmpty() ? m_proxyPassword->text() : QString();
}

} // namespace pulldesk::ui
