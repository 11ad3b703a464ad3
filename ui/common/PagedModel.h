#pragma once

#include "ui/common/CellDelegate.h"
#include "ui/common/LiveQuery.h"

#include <QAbstractTableModel>

namespace pulldesk::ui {

struct ColumnSpec
{
    QString title;
    int weight = 1; ///< Its share of the table's width, until a person resizes it.
    Qt::Alignment alignment = Qt::AlignLeft;
    bool keepsWidth = false; ///< Its text is of no use when cut, so it is never narrower than `weight` pixels.
    bool isOptional = false; ///< Hidden until a person asks for it.
};

/// A table whose rows are known by id. It holds the ids of all that a filter shows, so that a bulk action is exact,
/// and leaves the rows themselves to be loaded as they are looked at. The first rows of a long list are shown ahead of
/// the rest.
class IdModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    IdModel(QList<ColumnSpec> columns, QObject* parent);

    const QList<ColumnSpec>& columns() const { return m_columns; }
    /// Of the rows in the table.
    const QList<qint64>& ids() const { return m_ids; }
    /// Whether those are only the first, and the rest is on its way.
    bool isPartial() const { return m_extent == Extent::Start; }
    /// For acting on all that the filter shows: none while the list is partial.
    QList<qint64> wholeList() const { return isPartial() ? QList<qint64>() : m_ids; }
    /// A selection may lie anywhere in the next list, so that one is then shown only when it is whole.
    void setHasSelection(bool hasSelection) { m_hasSelection = hasSelection; }
    /// False until the first answer, and while the list that was asked for cannot be read.
    bool isLoaded() const { return m_loaded; }
    /// Whether rowCount() is the list's length.
    bool isCounted() const { return m_loaded && !isPartial(); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

    Qt::ItemFlags flags(const QModelIndex& index) const override;

    using Texts = QList<QStringList>;
    /// The text of these rows' cells, also of rows that are not at hand.
    virtual void readTexts(const QList<qint64>& ids, const std::function<void(const Texts&)>& done) = 0;

signals:
    /// Between these two, rows may stand for other ids. A view keeps its selection and its place by id.
    void idsAboutToChange();
    void idsChanged();
    /// Another list has been asked for.
    void listChosen();
    /// The first rows of another list are in the table.
    void started();
    /// The whole list is, or it cannot be read.
    void refreshed();

protected:
    bool hasSelection() const { return m_hasSelection; }
    void setIds(const QList<qint64>& ids, Extent extent = Extent::Whole);
    void showNothing();
    void repaintAll();

private:
    void replaceIds(const QList<qint64>& ids);

    QList<ColumnSpec> m_columns;
    QList<qint64> m_ids;
    Extent m_extent = Extent::Whole;
    bool m_loaded = false;
    bool m_hasSelection = false;
};

template<typename IdType>
QList<IdType> typedIds(const QList<qint64>& values)
{
    QList<IdType> ids;
    ids.reserve(values.size());
    for (const qint64 value : values)
        ids << IdType{value};
    return ids;
}

template<typename IdType, typename RowType>
class PagedModel : public IdModel
{
public:
    /// The query that gives the ids in the table.
    const std::function<QList<IdType>(Desk&)>& query() const { return m_query; }

    void refresh() { m_live.refreshNow(); }

    /// Null while the row is being loaded.
    const RowType* rowAt(int row) const
    {
        const auto found = m_rows.constFind(ids().value(row));
        return found == m_rows.cend() ? nullptr : &*found;
    }

    QVariant data(const QModelIndex& index, int role) const override
    {
        if (!index.isValid())
            return {};
        if (const RowType* row = rowAt(index.row()))
            return cell(*row, index.column()).data(role);
        want(index.row());
        return {};
    }

    void readTexts(const QList<qint64>& ids, const std::function<void(const Texts&)>& done) override
    {
        m_backend.read([source = m_source, ids](Desk& desk) { return source.rows(desk, typedIds<IdType>(ids)); }, this,
                       [this, done](const QList<RowType>& rows) {
                           Texts texts;
                           for (const RowType& row : rows) {
                               QStringList& cells = texts.emplace_back();
                               for (int column = 0; column < columnCount(); ++column)
                                   cells << cell(row, column).text;
                           }
                           done(texts);
                       });
    }

protected:
    struct Source
    {
        QList<RowType> (*rows)(Desk&, const QList<IdType>&);
        IdType (*idOf)(const RowType&);
    };

    PagedModel(Backend& backend, QWidget* shownIn, QList<ColumnSpec> columns, Source source)
        : IdModel(std::move(columns), shownIn)
        , m_backend(backend)
        , m_live(backend, shownIn)
        , m_source(source)
    {
        connect(&m_live, &LiveQuery::catchingUp, this, &PagedModel::renewStart);
        // The rows of an earlier list would pass for the answer.
        connect(&m_live, &LiveQuery::failed, this, [this] {
            if (!m_showsChosenList)
                showNothing();
        });
    }

    virtual CellView cell(const RowType& row, int column) const = 0;
    Instant now() const { return m_backend.now(); }
    QDate today() const { return m_backend.today(); }

    /// Shows the ids that `query` gives, now and as they change.
    void follow(const std::function<QList<IdType>(Desk&)>& query)
    {
        m_query = query;
        m_loadStart = {};
        m_showsChosenList = false;
        emit listChosen();
        followWhole();
    }

    /// The same for a list that may be long, whose start is shown first.
    void follow(const std::function<QList<IdType>(Desk&, Extent)>& query)
    {
        m_query = [query](Desk& desk) { return query(desk, Extent::Whole); };
        m_loadStart = [query, source = m_source](Desk& desk) -> std::optional<Answer> {
            const QList<IdType> ids = query(desk, Extent::Start);
            const bool isWhole = ids.size() < longestStart && desk.queries.hasFullStarts();
            if (ids.size() < shortestStart && !isWhole)
                return std::nullopt;
            return answerOf(ids, source.rows(desk, ids), isWhole ? Extent::Whole : Extent::Start);
        };
        m_showsChosenList = false;
        emit listChosen();
        hasSelection() ? followWhole() : followStart();
    }

private:
    static constexpr int pageSize = 60;
    static constexpr int shortestStart = 30; ///< Fewer rows would not fill a window.
    static constexpr int mostRowsKept = 2000;

    struct Answer
    {
        QList<qint64> ids;
        QList<RowType> rows;
        Extent extent = Extent::Whole;
    };

    static Answer answerOf(const QList<IdType>& ids, const QList<RowType>& rows, Extent extent = Extent::Whole)
    {
        Answer answer{QList<qint64>(ids.size()), rows, extent};
        std::ranges::transform(ids, answer.ids.begin(), &IdType::value);
        return answer;
    }

    void followStart()
    {
        m_live.ask(m_loadStart, [this](const std::optional<Answer>& start) {
            if (start && start->extent == Extent::Whole) {
                m_live.follow(loadWhole(), showWhole());
                return show(*start);
            }
            followWhole();
            if (!start || hasSelection())
                return;
            if (!m_showsChosenList)
                return show(*start);
            // The others stay until the whole list comes, so that the view keeps its place.
            const QSet<qint64> first(start->ids.cbegin(), start->ids.cend());
            QList<qint64> others = ids();
            others.removeIf([&](qint64 id) { return first.contains(id); });
            keep(start->rows);
            setIds(start->ids + others, Extent::Start);
        });
    }

    /// After a time out of sight, the first rows of a long list do not wait for the rest either.
    void renewStart()
    {
        if (m_loadStart && m_showsChosenList && ids().size() > mostRowsKept && !hasSelection() && *m_around < pageSize)
            followStart();
    }

    void followWhole() { m_live.ask(loadWhole(), showWhole()); }

    std::function<Answer(Desk&)> loadWhole() const
    {
        return [query = m_query, source = m_source, around = m_around](Desk& desk) {
            const QList<IdType> ids = query(desk);
            return answerOf(ids,
                            source.rows(desk, ids.mid(0, pageSize)
                                                  + ids.mid(std::max(pageSize, *around - pageSize), 2 * pageSize)));
        };
    }

    std::function<void(const Answer&)> showWhole()
    {
        return [this](const Answer& answer) { show(answer); };
    }

    void show(const Answer& answer)
    {
        m_showsChosenList = true;
        m_rows.clear();
        m_asked.clear();
        ++m_generation;
        keep(answer.rows);
        setIds(answer.ids, answer.extent);
    }

    void keep(const QList<RowType>& rows)
    {
        for (const RowType& row : rows)
            m_rows.insert(m_source.idOf(row).value, row);
    }

    void want(int row) const
    {
        *m_around = row;
        if (m_asked.contains(ids()[row]))
            return;
        const QList<qint64> page = ids().mid(std::max(0, row - pageSize), 2 * pageSize);
        m_asked.unite({page.cbegin(), page.cend()});
        // Loading changes what is at hand, and not what the model stands for.
        auto* self = const_cast<PagedModel*>(this);
        m_backend.read([source = m_source, page](Desk& desk) { return source.rows(desk, typedIds<IdType>(page)); },
                       self,
                       [self, generation = m_generation](const QList<RowType>& rows) {
                           if (generation != self->m_generation)
                               return;
                           if (self->m_rows.size() > mostRowsKept) {
                               self->m_rows.clear();
                               self->m_asked.clear();
                           }
                           self->keep(rows);
                           self->repaintAll();
                       },
                       [self] { self->m_live.retry(); });
    }

    Backend& m_backend;
    LiveQuery m_live;
    Source m_source;
    std::function<QList<IdType>(Desk&)> m_query;
    std::function<std::optional<Answer>(Desk&)> m_loadStart; ///< It gives nothing where that is not worth showing.
    bool m_showsChosenList = false;
    QHash<qint64, RowType> m_rows;
    int m_generation = 0; ///< A page that was asked for before the latest answer may be older than it.
    mutable QSet<qint64> m_asked;
    /// Where the view last was, so that a refresh brings those rows along and they do not blink.
    std::shared_ptr<std::atomic<int>> m_around = std::make_shared<std::atomic<int>>(0);
};

} // namespace pulldesk::ui
