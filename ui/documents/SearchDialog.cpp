#include "ui/documents/SearchDialog.h"

#include "ui/common/RowTable.h"
#include "ui/common/Widgets.h"
#include "ui/documents/DocumentModel.h"

#include <QKeyEvent>

namespace pulldesk::ui {
namespace {

constexpr qsizetype mostMatches = 50;

/// "A-101 Plan: Rev C, issued 2026-03-02. Current". The label is the stored file's, whatever a register has named
/// since.
QString describeAnswer(const DocumentRow& row)
{
    QString held = Tr::tr("no file");
    if (const auto& revision = row.revision) {
        const QDate issuedOn = revision->edition.issuedOn;
        held = revision->edition.label.isEmpty() ? Tr::tr("revision not stated by the issuer") : displayName(*revision);
        if (issuedOn.isValid())
            held = Tr::tr("%1, issued %2").arg(held, formatDate(issuedOn));
    }
    return u"%1: %2. %3"_s.arg(row.document.name(), held, displayName(row.health));
}

QString describeReason(const DocumentRow& row, Instant now)
{
    QStringList sentences{row.reason, row.hold ? Tr::tr("On hold: %1").arg(row.hold->reason) : QString()};
    if (!row.finding.isEmpty())
        sentences << Tr::tr("Open finding: %1").arg(row.finding);
    if (row.document.lastCheckedAt)
        sentences << Tr::tr("Last checked with its source: %1.").arg(describeTime(*row.document.lastCheckedAt, now));
    sentences.removeAll(QString());
    return (sentences.join(u' ') + u'\n' + (row.revision ? QDir::toNativeSeparators(row.revision->path) : QString()))
        .trimmed();
}

} // namespace

SearchDialog::SearchDialog(Workspace& workspace, QWidget* parent)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_field(makeSearchField(tr("Number or title, in any project: a101, slab edge")))
    , m_model(new DocumentModel(workspace.backend(), this))
    , m_table(new RowTable(m_model, workspace.preferences(), "matches", tr("Matches")))
    , m_answer(makeLabel({}, TextStyle::Heading, "answer"))
    , m_reason(makeLabel({}, TextStyle::Muted, "reason"))
    , m_open(makeButton(tr("Open file"), "openMatch"))
    , m_show(makeButton(tr("Show in &Documents"), "showMatch"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Search"));
    setRole(m_table, "framed");
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->showColumns({DocumentModel::Number, DocumentModel::Title, DocumentModel::CurrentRevision,
                          DocumentModel::State, DocumentModel::Project});
    m_reason->setMinimumHeight(3 * m_reason->fontMetrics().height());
    m_reason->setAlignment(Qt::AlignTop);
    m_field->installEventFilter(this);
    QPushButton* close = makeButton(tr("Close"), "cancel");
    QVBoxLayout* layout =
        column({m_field, m_table, column({m_answer, m_reason}, 3), row({Stretch(), m_open, m_show, close})}, 10);
    layout->setStretch(1, 1);
    setLayout(padded(layout, 18, 16));
    m_open->setDefault(true);
    resize(900, 520);

    connect(m_field, &QLineEdit::textChanged, this, &SearchDialog::search);
    connect(m_model, &IdModel::refreshed, this, [this] {
        if (std::exchange(m_awaitingRows, false) && m_model->rowCount() > 0)
            m_table->select(m_model->ids().first());
        showAnswer();
    });
    connect(m_table, &RowTable::selectedIdsChanged, this, &SearchDialog::showAnswer);
    connect(m_table, &RowTable::doubleClicked, m_open, &QPushButton::click);
    connect(m_open, &QPushButton::clicked, this, &SearchDialog::openFile);
    connect(m_show, &QPushButton::clicked, this, [this] {
        emit m_workspace.documentRequested(chosen()->document);
        accept();
    });
    connect(close, &QPushButton::clicked, this, &QDialog::reject);
    search();
}

bool SearchDialog::eventFilter(QObject* watched, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown)
        return QCoreApplication::sendEvent(m_table, event);
    return QDialog::eventFilter(watched, event);
}

void SearchDialog::search()
{
    const QString text = m_field->text().simplified();
    m_awaitingRows = true;
    m_model->showMatches(text, mostMatches);
    if (text.isEmpty())
        m_table->setEmptyState("search", tr("Is it current, and which revision?"),
                               tr("Type a number, with or without its dashes, or a few words."));
    else
        m_table->setEmptyState("search", tr("Nothing matches"), tr("No tracked document has all of these words."));
    showAnswer();
}

const DocumentRow* SearchDialog::chosen() const
{
    return m_awaitingRows || m_table->selectedIds().isEmpty()
               ? nullptr
               : m_model->rowAt(int(m_model->ids().indexOf(m_table->selectedIds().first())));
}

void SearchDialog::showAnswer()
{
    const DocumentRow* row = chosen();
    m_answer->setText(row ? describeAnswer(*row) : QString());
    m_reason->setText(row ? describeReason(*row, m_workspace.backend().now()) : QString());
    m_open->setEnabled(row && row->revision);
    m_show->setEnabled(row != nullptr);
}

// Its path is asked anew, as a newer revision may have taken the name a moment ago.
void SearchDialog::openFile()
{
    m_workspace.backend().read(
        [id = chosen()->revision.value().id](Desk& desk) {
            return desk.queries.archive().absolute(desk.queries.revision(id).value().path);
        },
        &m_workspace, [&workspace = m_workspace](const QString& path) { workspace.open(QUrl::fromLocalFile(path)); });
    accept();
}

} // namespace pulldesk::ui
