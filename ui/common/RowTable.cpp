#include "ui/common/RowTable.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QSettings>
#include <QShortcut>

namespace pulldesk::ui {
namespace {

constexpr int narrowestColumn = 40;
constexpr int rowsToAnchorOn = 40;

} // namespace

RowTable::RowTable(IdModel* model, QSettings& preferences, const char* name, const QString& accessibleName)
    : m_model(model)
    , m_preferences(preferences)
{
    setObjectName(QString::fromLatin1(name));
    setAccessibleName(accessibleName);
    QTableView::setModel(model);
    // The empty state depends on more than the rows.
    connect(model, &IdModel::refreshed, viewport(), qOverload<>(&QWidget::update));
    setItemDelegate(new CellDelegate(this));
    setSelectionBehavior(SelectRows);
    setSelectionMode(ExtendedSelection);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    setTabKeyNavigation(false);
    setShowGrid(false);
    setWordWrap(false);
    verticalHeader()->hide();
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(2 * fontMetrics().height() + 14);
    horizontalHeader()->setMinimumSectionSize(narrowestColumn);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setHighlightSections(false);
    // Otherwise the header asks, at each paint, whether every row of a column is selected.
    horizontalHeader()->setSelectionModel(new QItemSelectionModel(model, this));

    const QVariantList saved = preferences.value(objectName() + "/columns"_L1).toList();
    for (const ColumnSpec& spec : model->columns()) {
        const double weight = saved.size() == model->columnCount() ? saved[m_weights.size()].toDouble() : 0;
        m_weights << (weight > 0 ? weight : spec.weight);
    }
    connect(horizontalHeader(), &QHeaderView::sectionResized, this, &RowTable::noteResizedColumn);
    connect(model, &IdModel::idsAboutToChange, this, &RowTable::rememberPlace);
    connect(model, &IdModel::idsChanged, this, &RowTable::restorePlace);
    connect(model, &IdModel::refreshed, viewport(), qOverload<>(&QWidget::update));
    connect(model, &IdModel::refreshed, this, [this] {
        if (const auto deferred = std::exchange(m_whenWhole, {}))
            deferred();
    });
    connect(model, &IdModel::listChosen, this, [this] { m_whenWhole = {}; });
}

void RowTable::enableSorting(int column, Qt::SortOrder order)
{
    const QString key = objectName() + "/sort"_L1;
    if (const QVariantList saved = m_preferences.value(key).toList();
        saved.size() == 2 && saved[0].toUInt() < uint(m_model->columnCount())) {
        column = saved[0].toInt();
        order = saved[1].toInt() == 0 ? Qt::AscendingOrder : Qt::DescendingOrder;
    }
    horizontalHeader()->setSortIndicator(column, order);
    setSortingEnabled(true);
    connect(horizontalHeader(), &QHeaderView::sortIndicatorChanged, this,
            [this, key](int sorted, Qt::SortOrder direction) {
                m_preferences.setValue(key, QVariantList{sorted, int(direction)});
                scrollToTop();
            });
}

void RowTable::useSingleLines()
{
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 12);
}

void RowTable::setEmptyState(const char* icon, const QString& title, const QString& advice)
{
    m_emptyIcon = icon;
    m_emptyTitle = title;
    m_emptyAdvice = advice;
    setAccessibleDescription(m_model->rowCount() == 0 ? title + u' ' + advice : QString());
    viewport()->update();
}

void RowTable::select(qint64 id)
{
    const QModelIndex index = m_model->index(int(m_model->ids().indexOf(id)), 0);
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
}

void RowTable::selectAll()
{
    if (m_model->isPartial())
        m_whenWhole = [this] { selectAll(); };
    else
        QTableView::selectAll();
}

void RowTable::continueFrom(QWidget* search)
{
    auto* goOn = new QShortcut(search);
    goOn->setKeys({Qt::Key_Down, Qt::Key_Return, Qt::Key_Enter});
    goOn->setContext(Qt::WidgetShortcut);
    connect(goOn, &QShortcut::activated, this, [this] {
        setFocus();
        if (m_selected.isEmpty() && m_model->rowCount() > 0)
            select(m_model->ids().first());
    });
}

void RowTable::selectNext()
{
    if (m_selected.isEmpty())
        return;
    const QList<qint64>& ids = m_model->ids();
    if (const qsizetype after = ids.indexOf(m_selected.last()) + 1; after < ids.size())
        return select(ids[after]);
    const QSet<qint64> done(m_selected.cbegin(), m_selected.cend());
    const auto before = std::find_if(ids.crbegin(), ids.crend(), [&](qint64 id) { return !done.contains(id); });
    if (before != ids.crend())
        select(*before);
}

void RowTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected)
{
    QTableView::selectionChanged(selected, deselected);
    if (m_restoring)
        return;
    m_whenWhole = {};
    readSelection();
    if (m_selected.isEmpty())
        emit selectionDropped();
}

void RowTable::readSelection()
{
    QList<int> rows;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            rows << row;
    }
    std::ranges::sort(rows);
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    QList<qint64> ids;
    for (const int row : std::as_const(rows))
        ids << m_model->ids()[row];
    m_model->setHasSelection(!ids.isEmpty());
    if (std::exchange(m_selected, ids) != ids)
        emit selectedIdsChanged();
}

void RowTable::rememberPlace()
{
    m_restoring = true;
    const QList<qint64>& ids = m_model->ids();
    m_current = currentIndex().isValid() ? std::optional(ids[currentIndex().row()]) : std::nullopt;
    // At the very top with nothing in hand, a person expects to see what arrives.
    const int top = verticalScrollBar()->value();
    m_inSight = top > 0 || !m_selected.isEmpty() ? ids.mid(top, rowsToAnchorOn) : QList<qint64>();
}

void RowTable::restorePlace()
{
    const QList<qint64>& ids = m_model->ids();
    const QSet<qint64> wanted(m_selected.cbegin(), m_selected.cend());
    QItemSelection selection;
    for (int row = 0; row < ids.size() && !wanted.isEmpty(); ++row) {
        const int first = row;
        while (row < ids.size() && wanted.contains(ids[row]))
            ++row;
        if (row > first)
            selection.select(m_model->index(first, 0), m_model->index(row - 1, m_model->columnCount() - 1));
    }
    setAutoScroll(false);
    setCurrentIndex(m_current ? m_model->index(int(ids.indexOf(*m_current)), 0) : QModelIndex());
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    setAutoScroll(true);

    updateGeometries();
    for (const qint64 id : std::as_const(m_inSight)) {
        if (const qsizetype row = ids.indexOf(id); row >= 0) {
            verticalScrollBar()->setValue(int(row));
            break;
        }
    }
    m_restoring = false;
    readSelection();
}

void RowTable::keyPressEvent(QKeyEvent* event)
{
    if (event == QKeySequence::Copy)
        return copySelection();
    if (event->key() == Qt::Key_End && m_model->isPartial()) {
        m_whenWhole = [this, modifiers = event->modifiers()] {
            QKeyEvent again(QEvent::KeyPress, Qt::Key_End, modifiers);
            keyPressEvent(&again);
        };
        return;
    }
    if (event->key() != Qt::Key_Escape || window()->inherits("QDialog"))
        return QTableView::keyPressEvent(event);
    clearSelection();
    emit selectionDropped();
}

void RowTable::startDrag(Qt::DropActions /*actions*/)
{
    emit dragRequested();
}

// As a spreadsheet takes it: with a row of headings, and no text that it would run.
void RowTable::copySelection()
{
    if (m_selected.isEmpty())
        return;
    m_model->readTexts(m_selected, [this](IdModel::Texts rows) {
        QStringList headings;
        for (const ColumnSpec& spec : columns())
            headings << spec.title;
        rows.prepend(headings);
        QString text;
        for (const QStringList& row : std::as_const(rows)) {
            QStringList cells;
            for (const int column : shownColumns())
                cells << toCsvText(singleLine(row.value(column)));
            text += cells.join(u'\t') + u'\n';
        }
        QGuiApplication::clipboard()->setText(text);
    });
}

QList<int> RowTable::shownColumns() const
{
    QList<int> shown;
    for (int column = 0; column < m_model->columnCount(); ++column) {
        if (!isColumnHidden(column))
            shown << column;
    }
    return shown;
}

void RowTable::showColumns(const QList<int>& columns)
{
    m_sharingWidth = true;
    for (int column = 0; column < m_model->columnCount(); ++column)
        setColumnHidden(column, !columns.contains(column));
    shareWidth();
}

void RowTable::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    shareWidth();
}

void RowTable::shareWidth()
{
    m_sharingWidth = true;
    const QList<int> shown = shownColumns();
    double weightLeft = 0;
    for (const int column : shown)
        weightLeft += m_weights[column];
    int widthLeft = viewport()->width();
    // Those that keep their width take theirs first.
    for (const bool keepsWidth : {true, false}) {
        for (const int column : shown) {
            const ColumnSpec& spec = m_model->columns().at(column);
            if (spec.keepsWidth != keepsWidth)
                continue;
            setColumnWidth(column,
                           std::max(qRound(widthLeft * m_weights[column] / weightLeft), keepsWidth ? spec.weight : 0));
            widthLeft -= columnWidth(column);
            weightLeft -= m_weights[column];
        }
    }
    m_sharingWidth = false;
}

// What one column gains, the next one gives, so that none is pushed out of sight.
void RowTable::noteResizedColumn(int column, int oldWidth, int newWidth)
{
    if (m_sharingWidth || !isVisible())
        return;
    const QList<int> shown = shownColumns();
    const int next = shown.value(shown.indexOf(column) + 1, -1);
    for (const int each : shown)
        m_weights[each] = std::max(narrowestColumn, columnWidth(each) - (each == next ? newWidth - oldWidth : 0));
    const QVariantList saved(m_weights.cbegin(), m_weights.cend());
    m_preferences.setValue(objectName() + "/columns"_L1, saved);
    shareWidth();
}

void RowTable::paintEvent(QPaintEvent* event)
{
    QTableView::paintEvent(event);
    if (const QRect current = visualRect(currentIndex()); hasFocus() && selectionModel()->isSelected(currentIndex()))
        QPainter(viewport()).fillRect(0, current.top(), focusMarkWidth, current.height(), colorOf(Tone::Accent));
    if (m_model->rowCount() > 0 || !m_model->isLoaded())
        return;
    constexpr int iconSide = 40;
    QPainter painter(viewport());
    const int width = std::min(viewport()->width() - 40, 420);
    QRect line((viewport()->width() - width) / 2, viewport()->height() / 3 - iconSide, width, iconSide);
    themedIcon(m_emptyIcon, Tone::Muted).paint(&painter, line);

    QFont strong = font();
    strong.setWeight(QFont::DemiBold);
    line.translate(0, iconSide + 4);
    painter.setFont(strong);
    painter.setPen(colorOf(Tone::Plain));
    painter.drawText(line, Qt::AlignCenter, m_emptyTitle);
    painter.setFont(font());
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(line.adjusted(0, iconSide, 0, 4 * iconSide), Qt::AlignHCenter | Qt::TextWordWrap, m_emptyAdvice);
}

} // namespace pulldesk::ui
