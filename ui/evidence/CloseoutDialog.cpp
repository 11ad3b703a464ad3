#include "ui/evidence/CloseoutDialog.h"

#include "core/engine/evidence/Closeout.h"
#include "ui/common/DayField.h"
#include "ui/common/FormDialog.h"
#include "ui/evidence/ExportActions.h"
#include "ui/evidence/ProgressLine.h"

#include <QCheckBox>
#include <QDir>
#include <QGridLayout>
#include <QStandardPaths>

#include <numeric>

namespace pulldesk::ui {
namespace {

struct CloseoutChoices
{
    QStringList projects;
    QList<Coverage> coverage;
};

QCheckBox* makePackOption(const QString& text, const QString& name)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    return box;
}

class CloseoutDialog : public FormDialog
{
public:
    CloseoutDialog(Workspace& workspace, QWidget* parent, const CloseoutChoices& choices)
        : FormDialog(parent, Tr::tr("Closeout pack"),
                     Tr::tr("A folder that is readable without Pulldesk: the files, the register, checksums, an "
                            "index, and the known gaps."),
                     Tr::tr("Write pack"))
        , m_workspace(workspace)
        , m_coverage(choices.coverage)
    {
        for (const QString& name : choices.projects)
            m_project->addItem(projectName(name), name);
        m_project->addItem(Tr::tr("Every project, each in a folder of its own"));
        m_revisions->addItems({Tr::tr("All, with the superseded ones"), Tr::tr("Only the current ones")});
        const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
        m_folder->setAccessibleName(Tr::tr("New folder"));
        m_folder->setText(
            QDir::toNativeSeparators(documents.filePath(datedName(Tr::tr("Closeout"), workspace.backend().now()))));

        form()->addRow(Tr::tr("&Project"), m_project);
        addTypes();
        form()->addRow(Tr::tr("&Revisions"), m_revisions);
        addDay();
        form()->addRow(Tr::tr("Private"), m_notes);
        form()->addRow(Tr::tr("New &folder"), withBrowseButton(m_folder, Browse::Folder));
        form()->addRow(m_payWarning);
        form()->addRow(m_progress);
        setMinimumWidth(640);
        allowCancellingWork();
        showCounts();

        connect(m_project, &QComboBox::currentIndexChanged, this, &CloseoutDialog::showCounts);
        connect(this, &FormDialog::refused, m_progress, &ProgressLine::finish);
        connect(this, &FormDialog::submitted, this, &CloseoutDialog::write);
    }

private:
    void addTypes()
    {
        constexpr int typesInRow = 3;
        auto* grid = new QGridLayout;
        grid->setVerticalSpacing(6);
        for (const DocumentType type : allOf<DocumentType>()) {
            QCheckBox* box = makePackOption({}, keyOf(type));
            box->setChecked(true);
            connect(box, &QCheckBox::toggled, this, &CloseoutDialog::showCounts);
            grid->addWidget(box, int(m_types.size()) / typesInRow, int(m_types.size()) % typesInRow);
            m_types.insert(type, box);
        }
        form()->addRow(Tr::tr("Types"), grid);
    }

    void addDay()
    {
        auto* label = new QLabel(Tr::tr("&As of"));
        label->setBuddy(m_day);
        QLabel* hint = makeLabel(Tr::tr("An earlier day gives what was held at its end."), TextStyle::Muted);
        hint->setWordWrap(false);
        form()->addRow(label, row({m_day, hint, Stretch()}));
    }

    std::optional<QString> project() const
    {
        return m_project->currentData().isValid() ? std::optional(m_project->currentData().toString()) : std::nullopt;
    }

    qint64 countOf(DocumentType type) const
    {
        const auto chosen = project();
        qint64 count = 0;
        for (const Coverage& each : m_coverage) {
            if (each.type == type && (!chosen || each.project.compare(*chosen, Qt::CaseInsensitive) == 0))
                count += std::reduce(each.counts.begin(), each.counts.end()) - each.count(Health::Removed);
        }
        return count;
    }

    void showCounts()
    {
        for (const DocumentType type : allOf<DocumentType>())
            m_types.value(type)->setText(u"%1 (%L2)"_s.arg(folderName(type)).arg(countOf(type)));
        const qint64 payApplications =
            m_types.value(DocumentType::PayApp)->isChecked() ? countOf(DocumentType::PayApp) : 0;
        m_payWarning->setText(counted(payApplications,
                                      Tr::tr("This includes %1 pay application. Untick Pay Applications unless the "
                                             "recipient may see what was billed."),
                                      Tr::tr("This includes %1 pay applications. Untick Pay Applications unless the "
                                             "recipient may see what was billed.")));
        m_payWarning->setVisible(payApplications > 0);
        if (isVisible())
            resize(width(), layout()->totalHeightForWidth(width()));
    }

    void write()
    {
        PackOptions options{.withSuperseded = m_revisions->currentIndex() == 0, .withNotes = m_notes->isChecked()};
        if (!m_day->day().isValid())
            return showError(DayField::advice());
        if (m_day->day() != m_workspace.backend().today())
            options.asOf = m_day->day();
        for (const DocumentType type : allOf<DocumentType>()) {
            if (m_types.value(type)->isChecked())
                options.types << type;
        }
        if (options.types.isEmpty())
            return showError(Tr::tr("Tick at least one type."));
        const QString path = QDir::fromNativeSeparators(m_folder->text().trimmed());
        if (!QDir::isAbsolutePath(path))
            return showError(Tr::tr("Give the folder's whole path."));

        showError({});
        submit(
            m_workspace.backend(),
            [name = project(), path, progress = m_progress->start(), options](Desk& desk) {
                return writeCloseout(desk, name, path, progress, options);
            },
            [&workspace = m_workspace, path](const CloseoutReport& report) {
                const QString text = Tr::tr("The pack holds %1, and lists %2.")
                                         .arg(counted(report.files, Tr::tr("%1 file"), Tr::tr("%1 files")),
                                              counted(report.gaps, Tr::tr("%1 known gap"), Tr::tr("%1 known gaps")));
                announceWritten(workspace, text, path);
            },
            Backend::Work::Files);
    }

    Workspace& m_workspace;
    QList<Coverage> m_coverage;
    QComboBox* m_project = makeCombo("project");
    QMap<DocumentType, QCheckBox*> m_types;
    QComboBox* m_revisions = makeCombo("revisions");
    DayField* m_day = new DayField("asOf", Tr::tr("As of"), m_workspace.backend().today());
    QCheckBox* m_notes =
        makePackOption(Tr::tr("Include &notes on dead letters, and reasons for dismissal"), u"withNotes"_s);
    QLineEdit* m_folder = makeField("folder");
    QLabel* m_payWarning = makeLabel({}, TextStyle::Error, "payWarning");
    ProgressLine* m_progress = new ProgressLine(Tr::tr("Copied %L1 of %L2 files"));
};

} // namespace

void askToWriteCloseout(Workspace& workspace, QWidget* parent)
{
    workspace.backend().read(
        [](Desk& desk) {
            return CloseoutChoices{desk.queries.projects(), desk.queries.coverage()};
        },
        parent,
        [&workspace, parent](const CloseoutChoices& choices) {
            (new CloseoutDialog(workspace, parent, choices))->open();
        });
}

} // namespace pulldesk::ui
