#include "ui/chase/ChaseDialog.h"

#include "ui/common/CellModel.h"
#include "ui/common/FormDialog.h"
#include "ui/common/RowTable.h"
#include "ui/common/TypedText.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace pulldesk::ui {
namespace {

// Windows and its mail programs cut a longer address off, or refuse it.
constexpr qsizetype longestMailto = 2000;

QUrl mailto(const QString& to, const QString& subject, QString body)
{
    QByteArray address = "mailto:" + QUrl::toPercentEncoding(QString(to).replace(u';', u',').remove(u' '), "@,")
                         + "?subject=" + QUrl::toPercentEncoding(singleLine(subject));
    if (!body.isEmpty())
        address += "&body=" + QUrl::toPercentEncoding(body.replace(u'\n', "\r\n"_L1));
    return QUrl::fromEncoded(address);
}

class ChaseDialog : public FormDialog
{
public:
    ChaseDialog(Workspace& workspace, QWidget* parent, QList<Chase> chases)
        : FormDialog(parent, Tr::tr("Chase"),
                     Tr::tr("One letter for each project and party. No note or link of yours is in it. Pulldesk sends "
                            "nothing itself."),
                     Tr::tr("Open in the mail program"))
        , m_workspace(workspace)
        , m_chases(std::move(chases))
        , m_model(new CellModel(
              {{Tr::tr("Project"), 30}, {Tr::tr("Whom"), 24}, {Tr::tr("For"), 26}, {Tr::tr("Last chased"), 20}}, this))
        , m_table(new RowTable(m_model, workspace.preferences(), "chases", Tr::tr("Letters")))
        , m_to(makeCombo("to"))
        , m_subject(makeField("subject"))
        , m_body(new QPlainTextEdit)
        , m_outcome(makeLabel({}, TextStyle::Muted, "outcome"))
    {
        for (const Chase& chase : std::as_const(m_chases))
            m_recipients << chase.project.contacts.value(chase.role);
        setRole(m_table, "framed");
        m_table->useSingleLines();
        m_table->setSelectionMode(QAbstractItemView::SingleSelection);
        m_table->setFixedHeight(34 + int(std::min<qsizetype>(m_chases.size(), 6)) * (fontMetrics().height() + 12));
        m_to->setEditable(true);
        m_to->setInsertPolicy(QComboBox::NoInsert);
        m_to->lineEdit()->setPlaceholderText(
            Tr::tr("An address. To keep one, add it under Documents, Edit its project"));
        m_body->setObjectName(u"letter"_s);
        m_body->setTabChangesFocus(true);
        m_body->setMinimumHeight(170);
        QPushButton* copy = addButton(Tr::tr("&Copy the letter"), "copyLetter");
        cancelButton()->setText(Tr::tr("Close"));
        form()->addRow(m_table);
        form()->addRow(Tr::tr("Send &to"), m_to);
        form()->addRow(Tr::tr("&Subject"), m_subject);
        form()->addRow(Tr::tr("&Letter"), m_body);
        form()->addRow(QString(), m_outcome);
        setMinimumWidth(780);

        connect(m_table, &RowTable::selectedIdsChanged, this, &ChaseDialog::showSelected);
        connect(m_to, &QComboBox::activated, this, [this] { m_to->setEditText(m_to->currentData().toString()); });
        connect(this, &FormDialog::submitted, this, &ChaseDialog::openInMail);
        connect(copy, &QPushButton::clicked, this, [this] {
            QGuiApplication::clipboard()->setText(
                Tr::tr("To: %1\nSubject: %2\n\n%3").arg(m_to->currentText(), m_subject->text(), m_body->toPlainText()));
            record(Tr::tr("The letter is copied, and the chase recorded."));
        });
        showList();
        m_table->select(0);
    }

private:
    void showList()
    {
        QList<CellRow> rows;
        for (const Chase& chase : std::as_const(m_chases)) {
            const QString what = chase.letters.isEmpty()
                                     ? Tr::tr("%L1 outstanding").arg(chase.size)
                                     : counted(chase.size, Tr::tr("%1 dead letter"), Tr::tr("%1 dead letters"));
            rows << CellRow{
                rows.size(),
                {{projectName(chase.project.name)},
                 textOrDash(chase.party.isEmpty() ? chase.role : chase.party),
                 {what},
                 chase.chasedAt
                     ? CellView{describeTime(*chase.chasedAt, m_workspace.backend().now()), {}, "check", Tone::Good}
                     : CellView{.text = Tr::tr("Not yet"), .tone = Tone::Muted}}};
        }
        m_model->setRows(rows);
    }

    void showSelected()
    {
        if (m_table->selectedIds().isEmpty())
            return;
        if (m_shown) {
            if (m_subject->isModified() || m_body->toPlainText() != m_chases.at(*m_shown).body)
                m_unsent << *m_shown;

            m_recipients[*m_shown] = m_to->currentText();
            m_chases[*m_shown].subject = m_subject->text();
            m_chases[*m_shown].body = m_body->toPlainText();
        }
        m_shown = m_table->selectedIds().first();
        const Chase& chase = m_chases.at(*m_shown);
        m_to->clear();
        for (auto contact = chase.project.contacts.cbegin(); contact != chase.project.contacts.cend(); ++contact)
            m_to->addItem(u"%1: %2"_s.arg(contact.key(), contact.value()), contact.value());
        m_to->setEditText(m_recipients.at(*m_shown));
        m_subject->setText(chase.subject);
        m_body->setPlainText(chase.body);
        m_outcome->clear();
        guardUnsent();
    }

    /// Has Escape ask first while a letter that is not in sight has been edited.
    void guardUnsent() { m_body->document()->setModified(!m_unsent.isEmpty()); }

    void openInMail()
    {
        QUrl letter = mailto(m_to->currentText(), m_subject->text(), m_body->toPlainText());
        const bool fits = letter.toEncoded().size() <= longestMailto;
        if (!fits) {
            QGuiApplication::clipboard()->setText(m_body->toPlainText());
            letter = mailto(m_to->currentText(), m_subject->text(), {});
        }
        if (!openLink(letter))
            return showError(Tr::tr("No mail program answered. Copy the letter instead."));
        record(fits ? Tr::tr("The letter is in your mail program, and the chase recorded.")
                    : Tr::tr("The letter is too long to hand over, so it is copied: paste it into the mail. The chase "
                             "is recorded."));
    }

    void record(const QString& outcome)
    {
        const qsizetype index = m_shown.value();
        const auto command = [chase = m_chases.at(index), to = m_to->currentText()](Desk& desk) {
            return desk.triage.recordChase(chase.letters, chase.documents, to);
        };
        m_workspace.backend().run(command, this, [this, index, outcome](const Result<void>& recorded) {
            showError(recorded ? QString() : recorded.error().message);
            if (!recorded)
                return;
            if (m_chases.size() == 1) {
                emit m_workspace.toastRequested({outcome});
                return accept();
            }
            m_chases[index].chasedAt = m_workspace.backend().now();
            m_outcome->setText(outcome);
            m_unsent.remove(index);
            markTypedTextSaved(this);
            guardUnsent();
            showList();
        });
    }

    Workspace& m_workspace;
    QList<Chase> m_chases;
    QStringList m_recipients; ///< One for each chase.
    std::optional<qsizetype> m_shown;
    QSet<qsizetype> m_unsent; ///< Those that were edited.
    CellModel* m_model;
    RowTable* m_table;
    QComboBox* m_to;
    QLineEdit* m_subject;
    QPlainTextEdit* m_body;
    QLabel* m_outcome;
};

} // namespace

void askToChase(Workspace& workspace, QWidget* parent, const std::function<QList<Chase>(const Queries&)>& draft)
{
    workspace.backend().read(
        [draft](Desk& desk) { return draft(desk.queries); }, parent,
        [&workspace, parent](const QList<Chase>& chases) {
            if (chases.isEmpty())
                emit workspace.toastRequested(
                    {Tr::tr("There is nobody to chase: nothing is outstanding that a sender could mend.")});
            else
                (new ChaseDialog(workspace, parent, chases))->open();
        });
}

} // namespace pulldesk::ui
