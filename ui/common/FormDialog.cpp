#include "ui/common/FormDialog.h"

#include "ui/common/TypedText.h"
#include <QDialogButtonBox>
#include <QFileDialog>

namespace pulldesk::ui {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode, const OnPath& chosen)
{
    auto* dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

QFormLayout* makeForm()
{
    auto* form = new QFormLayout;
    form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    form->setHorizontalSpacing(14);
    form->setVerticalSpacing(8);
    return form;
}

FormDialog::FormDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& verb)
    : QDialog(parent)
    , m_buttons(new QDialogButtonBox)
    , m_form(makeForm())
    , m_error(makeLabel({}, TextStyle::Error, "error"))
    , m_submit(makeButton(verb, "submit"))
    , m_cancel(makeButton(tr("Cancel"), "cancel"))
    , m_verb(verb)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    guardTypedText(this);

    m_buttons->addButton(m_submit, QDialogButtonBox::AcceptRole);
    m_buttons->addButton(m_cancel, QDialogButtonBox::RejectRole);
    m_error->hide();
    connect(m_buttons, &QDialogButtonBox::accepted, this, &FormDialog::submitted);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    QLabel* about = makeLabel(explanation, TextStyle::Muted);
    QVBoxLayout* layout =
        column({column({makeLabel(title, TextStyle::Title), about}, 4), m_form, m_error, m_buttons}, 14);
    layout->setStretch(1, 1);
    setLayout(padded(layout, 22, 18));
    // Only now is it in the dialog, which then keeps it as its default.
    m_submit->setDefault(true);
    about->setVisible(!explanation.isEmpty());
    setMinimumWidth(500);
}

void FormDialog::preferCancel()
{
    m_cancel->setDefault(true);
    m_cancel->setFocus();
}

QPushButton* FormDialog::addButton(const QString& text, const char* name)
{
    QPushButton* button = makeButton(text, name);
    m_buttons->addButton(button, QDialogButtonBox::ActionRole);
    return button;
}

// Wrapped text is measured at the width that the dialog will have.
QSize FormDialog::sizeHint() const
{
    const int width = std::max(minimumWidth(), minimumSizeHint().width());
    return {width, layout()->totalHeightForWidth(width)};
}

// The buttons were made before the fields, and would otherwise get the focus.
void FormDialog::setVisible(bool visible)
{
    for (QWidget* each = nextInFocusChain(); visible && !focusWidget() && each != this;
         each = each->nextInFocusChain()) {
        if (!m_buttons->isAncestorOf(each) && (each->focusPolicy() & Qt::TabFocus) && each->isEnabled()
            && each->isVisibleTo(this))
            each->setFocus();
    }
    QDialog::setVisible(visible);
}

void FormDialog::setBusy(bool busy)
{
    m_submit->setEnabled(!busy);
    m_submit->setText(busy ? tr("Working…") : m_verb);
    m_cancel->setEnabled(!busy || m_canCancelWork);
}

void FormDialog::reject()
{
    if (m_cancel->isEnabled())
        QDialog::reject();
}

void FormDialog::showError(const QString& message)
{
    m_error->setText(message);
    m_error->setVisible(!message.isEmpty());
    resize(width(), std::max(height(), layout()->totalHeightForWidth(width())));
}

void chooseFile(QWidget* parent, const QString& title, const QStringList& filters, const OnPath& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::ExistingFile, chosen);
    dialog->setNameFilters(filters + QStringList{Tr::tr("All files (*)")});
    dialog->open();
}

void chooseFolder(QWidget* parent, const QString& title, const QString& start, const OnPath& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::Directory, chosen);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    if (!start.isEmpty())
        dialog->setDirectory(start);
    dialog->open();
}

void chooseNewFile(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
                   const OnPath& chosen)
{
    QFileDialog* dialog = makeFileDialog(parent, title, QFileDialog::AnyFile, chosen);
    const auto useSuffixOf = [dialog](const QString& filter) {
        dialog->setDefaultSuffix(filter.section(u'.', -1).chopped(1));
    };
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->selectFile(name);
    useSuffixOf(filters.first());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, useSuffixOf);
    dialog->open();
}

QWidget* withBrowseButton(QLineEdit* field, Browse what, const OnPath& chosen)
{
    QPushButton* button = makeButton(Tr::tr("Browse…"), "browse");
    QObject::connect(button, &QPushButton::clicked, field, [field, what, chosen] {
        const auto fill = [field, chosen](const QString& path) {
            field->selectAll();
            field->insert(QDir::toNativeSeparators(path));
            if (chosen)
                chosen(path);
        };
        if (what == Browse::Folder)
            chooseFolder(field, Tr::tr("Choose a folder"), field->text(), fill);
        else
            chooseFile(field, Tr::tr("Choose a file"), {}, fill);
    });
    QWidget* both = makePanel("clear", row({field, button}));
    both->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    both->setFocusProxy(field);
    return both;
}

} // namespace pulldesk::ui
