#include "core/engine/DeadLetters.h"
#include "core/store/ListQuery.h"
#include "core/store/SearchText.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr int many = ListQuery::few + 500;
constexpr std::array directions{Qt::AscendingOrder, Qt::DescendingOrder};

/// More documents than are looked up one by one, each with revisions and most with a dead letter. Its search index has
/// read them all.
struct Office
{
    Office()
    {
        stores.database.transact([this] {
            for (int index = 0; index < many; ++index)
                add(index);
        });
        while (!desk.catchUpSearch()) {
        }
    }

    void add(int index)
    {
        const std::array titles{u"Slab edge"_s, u"Façade \"clash\""_s, u"roof [drain] 100%"_s, u"屋顶排水"_s};
        const int mixed = index * 7919 % many;
        const Instant at = clock.now() - (many - index) * 1h;
        Document document;
        document.project = index % 50 == 0 ? u"Depot"_s : u"Clinic"_s;
        document.type = index % 40 == 1 ? DocumentType::Submittal : DocumentType::Rfi;
        document.number = u"A-%1"_s.arg(mixed);
        document.title = titles.at(std::size_t(index % 23 == 0 ? 3 : index % 3));
        document.url = QUrl(u"http://127.0.0.1/%1.pdf"_s.arg(index));
        document.facts.status = std::array{u"open"_s, u"Draft"_s, u"OPEN"_s, QString()}.at(std::size_t(mixed % 4));
        document.facts.dueOn = index % 3 == 0 ? QDate() : QDate(2026, 1, 1).addDays(mixed % 300);
        document.id = stores.documents.add(document);
        for (int count = 0; count < index % 4; ++count) {
            Revision revision;
            revision.document = document.id;
            revision.storedAt = at + count * 500h;
            revision.edition.label = QString::number(mixed % 7);
            revision.backfilled = count == 1 && index % 8 == 3;
            stores.revisions.add(revision, {});
            stores.documents.markChecked(document.id, Outcome::Stored, at);
        }
        if (index % 20 != 5) {
            const Failure failure(ErrorCode::http(index % 100 == 0 ? 403 : 404),
                                  index % 100 == 0 ? u"Access was DENIED."_s : u"Not there."_s);
            DeadLetters(stores).recordFailure(document, {failure, {}, 1 + mixed % 5}, at);
        }
    }

    QList<DocumentRow> documents() const
    {
        QList<DocumentId> ids;
        for (int id = 1; id <= many; ++id)
            ids << DocumentId{id};
        return desk.queries.documentRows(ids);
    }

    QTemporaryDir scratch;
    FakeClock clock;
    ScratchDatabase database;
    DataFolder folder = database.makeFolder(scratch.path());
    Stores stores{folder.database()};
    Desk desk{folder, clock};
};

/// The ids of the rows that are kept, sorted by a key that ends in the id.
template<typename Row, typename Keep, typename KeyOf>
auto expectedIds(const QList<Row>& rows, Keep keep, KeyOf keyOf, Qt::SortOrder direction = Qt::AscendingOrder)
{
    using Key = std::invoke_result_t<KeyOf, Row>;
    constexpr std::size_t last = std::tuple_size_v<Key> - 1;
    std::vector<Key> keys;
    for (const Row& row : rows) {
        if (keep(row))
            keys.push_back(keyOf(row));
    }
    std::sort(keys.begin(), keys.end());
    if (direction == Qt::DescendingOrder)
        std::ranges::reverse(keys);
    QList<std::tuple_element_t<last, Key>> ids;
    for (const Key& key : keys)
        ids << std::get<last>(key);
    return ids;
}

template<typename IdType>
bool begins(const QList<IdType>& whole, const QList<IdType>& start)
{
    return whole.mid(0, start.size()) == start;
}

auto byName(const DocumentRow& row)
{
    return std::tuple(sortName(row.document.name()), row.document.id);
}

} // namespace

/// Each way of answering a ListQuery gives what filtering and sorting all the rows gives.
class TestLongLists : public QObject
{
    Q_OBJECT

private slots:
    void documentsAreThoseOfThePlainWay()
    {
        const Queries& queries = m_office.desk.queries;
        const QList<DocumentRow> rows = m_office.documents();
        QList<DocumentFilter> filters{
            {}, {.project = u"Clinic"_s}, {.project = u"Depot"_s}, {.type = DocumentType::Rfi}};
        for (const Health health : {Health::Failed, Health::Current, Health::NotChecked, Health::Behind})
            filters << DocumentFilter{.health = {health}};
        for (const DocumentFilter& filter : std::as_const(filters)) {
            const auto keep = [&](const DocumentRow& row) {
                return filter.project.value_or(row.document.project) == row.document.project
                       && filter.type.value_or(row.document.type) == row.document.type
                       && (filter.health.isEmpty() || filter.health.contains(row.health));
            };
            const auto check = [&](DocumentKey key, auto keyOf) {
                for (const Qt::SortOrder direction : directions) {
                    const auto whole = queries.documentIds(filter, {key, direction});
                    QCOMPARE(whole, expectedIds(rows, keep, keyOf, direction));
                    QVERIFY(begins(whole, queries.documentIds(filter, {key, direction}, Extent::Start)));
                }
            };
            check(DocumentKey::Name, byName);
            check(DocumentKey::Health, [](const DocumentRow& row) { return std::tuple(row.health, row.document.id); });
            check(DocumentKey::Received, [](const DocumentRow& row) {
                return std::tuple(row.revision ? row.revision->storedAt : Instant(), row.document.id);
            });
        }
        QCOMPARE(queries.documentIds({}, {DocumentKey::Name}, Extent::Start).size(), longestStart);
    }

    void deadLettersAreThoseOfThePlainWay()
    {
        const Queries& queries = m_office.desk.queries;
        const auto rows = queries.deadLetterRows(queries.deadLetterIds({}));
        QCOMPARE(rows.size(), many - many / 20);
        for (const QString& text : {QString(), u"e"_s, u"denied"_s, u"http_403 slab"_s}) {
            const auto keep = [&](const DeadLetterRow& row) {
                return text.size() < 2
                       || (row.letter.failure.code == ErrorCode::http(403)
                           && (text == "denied"_L1 || row.document.title == "Slab edge"_L1));
            };
            const auto check = [&](DeadLetterKey key, auto keyOf) {
                for (const Qt::SortOrder direction : directions) {
                    const auto whole = queries.deadLetterIds({.text = text}, {key, direction});
                    QVERIFY(!whole.isEmpty());
                    QCOMPARE(whole, expectedIds(rows, keep, keyOf, direction));
                    QVERIFY(begins(whole, queries.deadLetterIds({.text = text}, {key, direction}, Extent::Start)));
                }
            };
            check(DeadLetterKey::Name,
                  [](const DeadLetterRow& row) { return std::tuple(sortName(row.document.name()), row.letter.id); });
            check(DeadLetterKey::Attempts,
                  [](const DeadLetterRow& row) { return std::tuple(row.letter.attemptCount, row.letter.id); });
            check(DeadLetterKey::Age, [](const DeadLetterRow& row) {
                return std::tuple(Instant() - row.letter.firstFailedAt, row.letter.id);
            });
            for (const auto& groups : queries.deadLetterGroups({.text = text})) {
                const auto add = [](qint64 sum, const DeadLetterGroup& group) { return sum + group.count; };
                QCOMPARE(std::accumulate(groups.cbegin(), groups.cend(), qint64(0), add),
                         std::ranges::count_if(rows, keep));
            }
        }
    }

    void whatWasHeldIsThatOfThePlainWay()
    {
        const Queries& queries = m_office.desk.queries;
        for (const Duration ago : {0h, 700h, 4000h}) {
            const Instant time = m_office.clock.now() - ago;
            QMap<DocumentId, Revision> held;
            for (const Revision& revision : queries.revisions({}, {})) {
                if (revision.storedAt <= time && !revision.backfilled)
                    held.insert(revision.document, revision);
            }
            const auto expected = expectedIds(
                held.values(), [](const Revision&) { return true; },
                [](const Revision& revision) { return std::tuple(revision.edition.label, revision.id); });
            QVERIFY(!expected.isEmpty());
            QCOMPARE(queries.revisionIds({.asOf = time}, {RevisionKey::Label}), expected);
        }
    }

    void aStartBeginsItsListInEveryOrder()
    {
        const Queries& queries = m_office.desk.queries;
        const RevisionFilter held{.asOf = m_office.clock.now()};
        const RecordFilter log{.type = DocumentType::Rfi, .withDocuments = true};
        const auto check = [](auto last, auto ids) {
            using Key = decltype(last);
            int full = 0;
            for (int key = 0; key <= int(last); ++key) {
                for (const Qt::SortOrder direction : directions) {
                    const Order<Key> order{Key(key), direction};
                    const auto start = ids(order, Extent::Start);
                    QVERIFY(begins(ids(order, Extent::Whole), start));
                    full += start.size() == longestStart ? 1 : 0;
                    QVERIFY(!isOnPostgres() || start.size() == longestStart);
                }
            }
            // Only an order by rank can lack one, where its first rank is rare.
            QVERIFY(full >= 2 * (int(last) - 1));
        };
        check(DocumentKey::IssuerStatus, std::bind_front(&Queries::documentIds, &queries, DocumentFilter()));
        check(DeadLetterKey::Assignee, std::bind_front(&Queries::deadLetterIds, &queries, DeadLetterFilter()));
        check(RevisionKey::Source, std::bind_front(&Queries::revisionIds, &queries, RevisionFilter()));
        check(RevisionKey::Source, std::bind_front(&Queries::revisionIds, &queries, held));
        check(RecordKey::Category, std::bind_front(&Queries::recordIds, &queries, log));
    }

    void theSearchIndexHidesNothing_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("inName");
        QTest::newRow("squeezed") << "a2101"
                                  << "A-2101 ";
        QTest::newRow("zeros") << "A-007"
                               << "A-7 ";
        QTest::newRow("zeros after a space") << "façade 00097"
                                             << "97 Façade";
        QTest::newRow("other marks") << "A.2101"
                                     << "A-2101 ";
        QTest::newRow("within a word") << "ÇAD"
                                       << "Façade";
        QTest::newRow("quotes") << "\"clash\""
                                << "clash";
        QTest::newRow("brackets") << "[drain] 100%"
                                  << "drain";
        QTest::newRow("two letters") << "oo"
                                     << "roof";
        QTest::newRow("the last letter") << "水"
                                         << "屋顶";
        QTest::newRow("an operator") << "NEAR(slab"
                                     << "nothing";
    }

    void theSearchIndexHidesNothing()
    {
        QFETCH(const QString, text);
        QFETCH(const QString, inName);
        const auto keep = [&](const DocumentRow& row) { return row.document.name().contains(inName); };
        QCOMPARE(m_office.desk.queries.documentIds({.text = text}, {DocumentKey::Name}),
                 expectedIds(m_office.documents(), keep, byName));
    }

    void aStartIsFoundFarDownTheOrder()
    {
        Office office;
        office.stores.database.transact([&] {
            for (int index = 0; index < many; ++index) {
                Document document;
                document.kind = DocumentKind::Unlinked;
                document.number = u"ZONE-%1"_s.arg(many - index);
                office.stores.documents.add(document);
            }
        });
        while (!office.desk.catchUpSearch()) {
        }
        const auto ids = std::bind_front(&Queries::documentIds, &office.desk.queries, DocumentFilter{.text = u"zone"_s},
                                         Order<DocumentKey>{DocumentKey::Name});
        QCOMPARE(ids(Extent::Whole).size(), many);
        QCOMPARE(ids(Extent::Start), ids(Extent::Whole).first(longestStart));
    }

    void theBestMatchesComeFirst()
    {
        const Queries& queries = m_office.desk.queries;
        QStringList numbers;
        for (const DocumentRow& row : queries.documentRows(queries.bestMatches(u"a-44"_s, 3)))
            numbers << row.document.number;
        QCOMPARE(numbers, (QStringList{u"A-44"_s, u"A-440"_s, u"A-441"_s}));
    }

    void aChangeShowsBeforeTheIndexHasReadItAndAfter()
    {
        ONLY_ON_SQLITE("A team has no search index.");
        Office office;
        const Queries& queries = office.desk.queries;
        const DocumentId id{2};
        must(office.desk.documents.edit({id}, {.project = u"Quay"_s, .title = u"Zinc gutter"_s}));
        const DocumentId added =
            must(office.desk.documents.add({.url = QUrl(u"http://127.0.0.1/new"_s), .title = u"Kerb"_s})).document.id;
        const QList<DeadLetterId> letter{queries.documentRows({id}).first().deadLetter.value()};

        for (int round = 0; round < 2; ++round) {
            QCOMPARE(queries.documentIds({.text = u"gutter"_s}), {id});
            QCOMPARE(queries.documentIds({.text = u"zi"_s}), {id});
            QCOMPARE(queries.documentIds({.text = u"kerb"_s}), {added});
            QVERIFY(!queries.documentIds({.text = u"clash"_s}).contains(id));
            QCOMPARE(queries.deadLetterIds({.text = u"zinc there"_s}), letter);
            QCOMPARE(queries.deadLetterIds({.project = u"Quay"_s}), letter);
            QCOMPARE(queries.deadLetterGroups({}).value(Grouping::Project).last().key, u"Quay"_s);
            office.stores.searchIndex.catchUp();
        }
        // Without the index, all would come into question.
        const ListQuery search{.narrowings = SearchIndex::narrowingsFor({u"gutter"_s})};
        QCOMPARE(search.fromFew(office.stores.database).value_or(Sql()).values.value(0).value<IdList>().numbers,
                 u"2"_s);
    }

private:
    Office m_office;
};

QTEST_GUILESS_MAIN(TestLongLists)
#include "TestLongLists.moc"
