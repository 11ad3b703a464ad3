#include "ui/shell/HelpWindow.h"

#include "core/domain/Text.h"
#include "ui/common/CellDelegate.h"
#include "ui/common/Links.h"
#include "ui/common/Widgets.h"

#include <QAbstractTextDocumentLayout>
#include <QImageReader>
#include <QListWidget>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

namespace pulldesk::ui {
namespace {

constexpr int widestPicture = 720;

void addPictures(QTextDocument& document, const QUrl& page, const QString& markdown, qreal pixelRatio)
{
    static const QRegularExpression picture(uR"(!\[[^\]]*\]\(([^)]+)\))"_s);
    for (const QRegularExpressionMatch& match : picture.globalMatch(markdown)) {
        const QUrl name(match.captured(1));
        QImage image(u':' + page.resolved(name).path());
        image =
            image.scaledToWidth(qRound(std::min(image.width(), widestPicture) * pixelRatio), Qt::SmoothTransformation);
        image.setDevicePixelRatio(pixelRatio);
        document.addResource(QTextDocument::ImageResource, name, image);
    }
}

/// Markdown comes with no room around headings and cells, and with no anchors.
void typeset(QTextDocument& document)
{
    static const QRegularExpression notInAnchor(uR"([^\w -])"_s);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        QTextCursor cursor(block);
        QTextBlockFormat format = block.blockFormat();
        format.setNonBreakableLines(false);
        if (format.headingLevel() > 0) {
            format.setTopMargin(format.headingLevel() > 1 ? 20 : 0);
            format.setBottomMargin(8);
            QTextCharFormat anchor;
            anchor.setAnchor(true);
            anchor.setAnchorNames({block.text().toLower().remove(notInAnchor).replace(u' ', u'-')});
            cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
            cursor.mergeCharFormat(anchor);
        }
        cursor.setBlockFormat(format);
    }
    for (QTextFrame* frame : document.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame)) {
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setBorder(1);
            format.setBorderBrush(borderColor());
            format.setCellPadding(5);
            format.setCellSpacing(0);
            table->setFormat(format);
        }
    }
}

QListWidget* makeSideList(const char* name, const QString& accessibleName)
{
    auto* list = new QListWidget;
    list->setObjectName(QString::fromLatin1(name));
    list->setAccessibleName(accessibleName);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setRole(list, "side");
    // Otherwise rows that are placed before it is shown lack the style sheet's padding.
    list->ensurePolished();
    return list;
}

void scrollTo(QTextBrowser& text, int top)
{
    // A page is laid out lazily, and until its size is asked for the bar does not reach its end.
    (void)text.document()->size();
    text.verticalScrollBar()->setValue(top);
}

} // namespace

HelpWindow::HelpWindow(QWidget* parent)
    : QDialog(parent)
    , m_query(makeSearchField(tr("Search the manual")))
    , m_back(makeAction(this, "helpBack", "restore", tr("Back"), QKeySequence::Back))
    , m_count(makeLabel({}, TextStyle::Muted, "hitCount"))
    , m_contents(makeSideList("contents", tr("Contents")))
    , m_results(makeSideList("hits", tr("Results")))
    , m_text(new QTextBrowser)
{
    setWindowTitle(tr("Pulldesk manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const HelpPage& page : std::as_const(m_pages))
        m_contents->addItem(page.title);
    m_results->setItemDelegate(new CellDelegate(m_results));
    m_text->setObjectName(u"helpText"_s);
    m_text->setAccessibleName(tr("Manual"));
    setRole(m_text, "detail");
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(24);
    m_back->setEnabled(false);

    QWidget* side = makePanel(
        "clear", padded(column({row({m_query, buttonFor(m_back)}, 6), m_count, m_contents, m_results}), 8, 12));
    side->setFixedWidth(340);
    setLayout(row({side, m_text}, 0));
    resize(1160, 660);
    addKeys();

    connect(m_contents, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0 && m_pages[row].address != m_page)
            load(m_pages[row].address);
    });
    connect(m_results, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0)
            showHit(m_hits[row]);
    });
    // A link may have led away from the result that is still current.
    connect(m_results, &QListWidget::clicked, this, [this](const QModelIndex& index) { showHit(m_hits[index.row()]); });
    connect(m_query, &QLineEdit::textChanged, this, &HelpWindow::search);
    connect(m_text, &QTextBrowser::anchorClicked, this, &HelpWindow::followLink);
    connect(m_back, &QAction::triggered, this, &HelpWindow::goBack);
    search();
}

void HelpWindow::addKeys()
{
    addAction(m_back);
    connect(new QShortcut(QKeySequence::Find, this), &QShortcut::activated, this, [this] {
        m_query->setFocus();
        m_query->selectAll();
    });
    auto* goOn = new QShortcut(m_query);
    goOn->setKeys({Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter});
    goOn->setContext(Qt::WidgetShortcut);
    connect(goOn, &QShortcut::activated, this,
            [this] { (m_results->isVisible() ? m_results : m_contents)->setFocus(); });
}

void HelpWindow::showPage(const QString& page)
{
    m_query->clear();
    load(helpAddress(page));
    show();
    raise();
    activateWindow();
    m_query->setFocus();
}

void HelpWindow::load(const QUrl& page)
{
    const QString markdown = readHelpPage(page);
    m_page = page;
    m_text->setMarkdown(markdown);
    addPictures(*m_text->document(), page, markdown, devicePixelRatioF());
    typeset(*m_text->document());
    markWords();
    const auto listed = std::ranges::find(std::as_const(m_pages), page, &HelpPage::address);
    m_contents->setCurrentRow(listed == m_pages.cend() ? -1 : int(listed - m_pages.cbegin()));
}

void HelpWindow::followLink(const QUrl& link)
{
    const QUrl target = m_page.resolved(link);
    if (target.scheme() != "qrc"_L1)
        return (void)openLink(target);
    m_trail << Place{m_page, m_text->verticalScrollBar()->value()};
    m_back->setEnabled(true);
    load(target.adjusted(QUrl::RemoveFragment));
    m_text->scrollToAnchor(target.fragment());
}

void HelpWindow::goBack()
{
    const Place place = m_trail.takeLast();
    m_back->setEnabled(!m_trail.isEmpty());
    load(place.page);
    scrollTo(*m_text, place.scroll);
}

void HelpWindow::search()
{
    const bool searches = !m_query->text().trimmed().isEmpty();
    if (searches && !m_search)
        m_search.emplace(m_pages);
    m_results->reset();
    m_results->clear();
    m_hits = searches ? m_search->find(m_query->text()) : QList<HelpHit>();
    for (const HelpHit& hit : std::as_const(m_hits)) {
        const CellView cell{.text = hit.block == 0 || hit.heading == hit.page.title
                                        ? hit.page.title
                                        : u"%1 › %2"_s.arg(hit.page.title, hit.heading),
                            .detail = hit.excerpt,
                            .strong = true};
        auto* item = new QListWidgetItem(m_results);
        for (const int role :
             std::array<int, 4>{Qt::DisplayRole, Qt::ToolTipRole, Qt::AccessibleTextRole, CellView::role})
            item->setData(role, cell.data(role));
    }
    m_count->setText(m_hits.isEmpty() ? tr("No section has all of these words. Try fewer, or others.")
                                      : counted(m_hits.size(), tr("%1 place"), tr("%1 places")));
    m_count->setVisible(searches);
    m_results->setVisible(!m_hits.isEmpty());
    m_contents->setVisible(m_hits.isEmpty());
    markWords();
    m_results->setCurrentRow(0);
}

void HelpWindow::showHit(const HelpHit& hit)
{
    if (hit.page.address != m_page)
        load(hit.page.address);
    const QTextBlock block = m_text->document()->findBlockByNumber(hit.block);
    m_text->setTextCursor(QTextCursor(block));
    const qreal top = m_text->document()->documentLayout()->blockBoundingRect(block).top();
    scrollTo(*m_text, qRound(top) - m_text->viewport()->height() / 5);
}

void HelpWindow::markWords()
{
    QTextCharFormat marked;
    marked.setBackground(QColor(0xFF, 0xE0, 0x66));
    marked.setForeground(Qt::black);
    QList<QTextEdit::ExtraSelection> marks;
    for (const QRegularExpression& word : HelpSearch::patternsOf(m_query->text())) {
        for (QTextCursor at = m_text->document()->find(word); !at.isNull(); at = m_text->document()->find(word, at))
            marks << QTextEdit::ExtraSelection{at, marked};
    }
    m_text->setExtraSelections(marks);
}

} // namespace pulldesk::ui
