// Generates the data folder of an office that has used Pulldesk for five years. The archive is left empty.
//
// Usage: pulldesk-make-history DATA_DIR DOCUMENTS [ORIGIN]
//
// Each document has ten attempts, one dead letter and its issuer's facts, and no schedule is due for two days. In every
// fourth project the RFIs and submittals are a vendor's records. The addresses lie at ORIGIN, or else at a loopback
// port on which nothing listened.

#include "core/archive/ArchiveFolder.h"
#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"
#include "core/engine/DataFolder.h"
#include "core/engine/DeadLetters.h"
#include "core/store/Stores.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QTcpServer>
#include <QTextStream>

namespace pulldesk {
namespace {

constexpr Duration oneDay = 24h;
constexpr Duration historyLength = 5 * 365 * oneDay;
constexpr int attemptsPerDocument = 10;
constexpr int attemptsPerTransientFailure = 5;
constexpr int documentsPerTransaction = 5000;

constexpr std::array places{"Harbour",   "Elm Street", "Northgate", "Riverside",
                            "Mill Lane", "Côte Verte", "Summit",    "Old Quarry"};
constexpr std::array buildings{"Clinic", "Tower", "School", "Depot", "Library"};
constexpr std::array subjects{"Slab edge",    "Curtain wall", "Roof drain",    "Stair core",     "Fire damper",
                              "Pile cap",     "Door frames",  "Lift shaft",    "Façade anchors", "Switchgear",
                              "Ceiling grid", "Rebar laps",   "Chilled water", "Retaining wall", "Floor finishes"};
constexpr std::array aspects{"detail", "shop drawings", "clash", "product data", "revised layout", "test report"};
constexpr std::array statuses{"Open", "Closed", "Closed", "Closed", "Approved", "Revise and resubmit", "Draft", ""};
constexpr std::array parties{"Architect", "Structural engineer", "Owner", "General contractor", ""};
constexpr std::array disciplines{"Architectural", "Structural", "Mechanical", "Electrical", "Civil"};
constexpr std::array categories{"", "", "", "Addendum", "Bulletin"};

struct Trouble
{
    ErrorCode code;
    const char* message;
    bool transient;
};

// The more common ones stand more than once.
constexpr Trouble notFound{{ErrorKind::Http, 404}, "HTTP 404: the vendor has no such document.", false};
constexpr Trouble forbidden{{ErrorKind::Http, 403}, "HTTP 403: the vendor denied access to the document.", false};
constexpr std::array troubles{
    notFound,
    notFound,
    notFound,
    forbidden,
    forbidden,
    Trouble{{ErrorKind::Http, 500}, "HTTP 500: the vendor had an internal error.", true},
    Trouble{{ErrorKind::Http, 503}, "HTTP 503: the vendor is unavailable.", true},
    Trouble{{ErrorKind::ReadTimeout}, "The vendor sent nothing for 5 min.", true},
    Trouble{{ErrorKind::Truncated}, "The transfer was cut off after 1.2 MB of 8.4 MB.", true},
    Trouble{{ErrorKind::UnexpectedContent}, "The vendor sent a sign-in page instead of the document.", false}};

/// Writes documents and their stories through the stores, as the engine would have.
class Chronicler
{
public:
    Chronicler(Stores& stores, QString origin, Instant now)
        : m_stores(stores)
        , m_origin(std::move(origin))
        , m_now(now)
    {
        for (const QString& name : {u"Owner portal"_s, u"Architect"_s, u"Steel supplier"_s}) {
            m_accounts << m_stores.accounts.save(
                {.name = name, .baseUrl = QUrl(m_origin), .tokenEnv = u"PULLDESK_HISTORY_TOKEN"_s});
        }
    }

    void addDocument(int index, int count)
    {
        m_at = m_now - historyLength + historyLength * index / count;
        m_step = (m_now - m_at) / (attemptsPerDocument + 1);
        m_sequence = 0;
        m_document = makeDocument(index, count);
        const bool isRecord = m_document.account == m_accounts.first()
                              && (m_document.type == DocumentType::Rfi || m_document.type == DocumentType::Submittal);
        m_document.id = isRecord ? addRecord() : m_stores.documents.add(m_document);

        const Trouble& trouble = pick(troubles);
        const int failures = trouble.transient ? attemptsPerTransientFailure : 1;
        const int fate = index % 20;
        const bool recovers = fate >= 13;
        const int successesAfter = recovers ? 1 + m_random.bounded(4) : 0;
        // Some have never worked.
        const int successesBefore = fate == 0 ? 0 : attemptsPerDocument - failures - successesAfter;

        succeed(successesBefore);
        for (int left = attemptsPerDocument - successesBefore - successesAfter; left > 0; left -= failures)
            fail(trouble, failures);
        if (fate >= 11)
            triage(fate);
        succeed(successesAfter);
        m_stores.pulls.remove(m_document.id);
    }

private:
    template<typename Choices>
    const typename Choices::value_type& pick(const Choices& choices)
    {
        return choices.at(m_random.bounded(int(choices.size())));
    }

    Document makeDocument(int index, int count)
    {
        // About eight projects are under way at any time.
        constexpr std::size_t projects = places.size() * buildings.size();
        const std::size_t project = std::size_t(index) * (projects - 7) / std::size_t(count) + m_random.bounded(8U);
        Document document;
        document.project = u"%1 %2"_s.arg(QString::fromUtf8(places.at(project % places.size())),
                                          QString::fromUtf8(buildings.at(project / places.size())));
        document.type = pick(m_types);
        document.number = u"%1-%2"_s.arg(keyOf(document.type).left(3)).arg(index + 1);
        document.title = u"%1 %2, level %3"_s.arg(QString::fromUtf8(pick(subjects)), QString::fromUtf8(pick(aspects)))
                             .arg(1 + m_random.bounded(30));
        document.url = QUrl(u"%1/projects/%2/files/%3/%4.pdf"_s.arg(m_origin)
                                .arg(1000 + project)
                                .arg(m_random.generate64(), 16, 16, QChar(u'0'))
                                .arg(document.number));
        if (project % 4 != 3)
            document.account = m_accounts.at(qsizetype(project % 4));
        if (const int days = m_random.bounded(3) * 7; days > 0) {
            document.schedule = Every{days * oneDay};
            document.nextRunAt = m_now + 2 * oneDay + m_random.bounded(5 * 24 * 60) * 1min;
        }
        IssuerFacts& facts = document.facts;
        facts.edition = {u"A"_s, toDateTime(m_at).date()};
        facts.status = QString::fromUtf8(pick(statuses));
        facts.dueOn = m_random.bounded(4) > 0 ? facts.edition.issuedOn.addDays(14 + m_random.bounded(60)) : QDate();
        facts.ballInCourt = QString::fromUtf8(pick(parties));
        facts.discipline = QString::fromUtf8(pick(disciplines));
        facts.category = QString::fromUtf8(pick(categories));
        return document;
    }

    /// The list of the document's project and type.
    Listing listing()
    {
        DocumentId& id = m_listings[{m_document.project, m_document.type}];
        if (id == DocumentId()) {
            Document list;
            list.kind = DocumentKind::Listing;
            list.project = m_document.project;
            list.type = m_document.type;
            list.account = m_document.account;
            list.url = QUrl(m_origin + u"/lists/%1"_s.arg(m_listings.size()));
            id = m_stores.documents.add(list);
            const WatchId watch = m_stores.watches.add(m_accounts.first(), {list.project, list.project});
            m_stores.watches.attach(id, watch, m_stores.accounts.all().first(), list.project, {}, false);
            m_stores.documents.markChecked(id, Outcome::Unchanged, m_now);
        }
        return m_stores.watches.listing(id);
    }

    DocumentId addRecord()
    {
        const Listing list = listing();
        m_document.kind = DocumentKind::VendorFile;
        m_document.listing = list.document;
        m_document.schedule = Manual{};
        m_document.nextRunAt.reset();
        const DocumentId id = m_stores.documents.add(m_document);
        const QString& key = m_document.number;
        const ListedRecord record{
            .key = key, .number = key, .title = m_document.title, .facts = m_document.facts, .entry = key};
        m_stores.vendorRecords.markSeen(list, record);
        m_stores.recordEntries.save(list.document, record);
        m_stores.vendorRecords.saveFile(id, list, key, {.key = key, .url = m_document.url});
        return id;
    }

    Attempt beginAttempt(int number)
    {
        m_at += m_step;
        m_stores.attempts.begin(m_document.id, number, m_at);
        return {.id = m_stores.attempts.history(m_document.id, 1).first().id,
                .document = m_document.id,
                .number = number,
                .startedAt = m_at,
                .duration = Duration(40 + m_random.bounded(3000))};
    }

    void succeed(int times)
    {
        for (int i = 0; i < times; ++i) {
            // A longer run of unchanged checks would be folded into fewer rows.
            const bool changed = m_sequence == 0 || i == AttemptStore::unfolded + 1 || m_random.bounded(12) == 0;
            Attempt attempt = beginAttempt(1);
            attempt.outcome = changed ? Outcome::Stored : Outcome::Unchanged;
            attempt.statusCode = changed ? 200 : 304;
            if (changed)
                attempt.bytes = addRevision();
            m_stores.attempts.finish({attempt});
            if (i == 0)
                m_letters.resolve({m_document.id}, {m_at, {}, displayName(attempt.outcome)});
            if (i == times - 1)
                m_stores.documents.markChecked(m_document.id, attempt.outcome, m_at);
        }
    }

    qint64 addRevision()
    {
        const QString folder = m_document.project + u'/' + folderName(m_document.type);
        if (const auto old = m_stores.revisions.current(m_document.id)) {
            const QString aside = u"%1/Superseded/%2 (version %3).pdf"_s.arg(folder, m_document.name()).arg(m_sequence);
            m_stores.revisions.move(*old, aside, pathKey(aside));
        }
        ++m_sequence;
        Revision revision;
        revision.document = m_document.id;
        revision.path = u"%1/%2.pdf"_s.arg(folder, m_document.name());
        revision.size = 20'000 + m_random.bounded(8'000'000);
        revision.etag = '"' + QByteArray::number(m_random.generate64(), 16) + '"';
        revision.sha256 =
            QString::fromLatin1(QCryptographicHash::hash(revision.etag, QCryptographicHash::Sha256).toHex());
        revision.storedAt = m_at;
        if (m_sequence > 1) {
            m_document.facts.edition = {QChar(u'A' + m_sequence - 1), toDateTime(m_at).date()};
            m_stores.documents.update(m_document);
        }
        revision.edition = m_document.facts.edition;
        m_stores.revisions.add(revision, pathKey(revision.path));
        m_stores.documents.setValidators(m_document.id, {.etag = revision.etag});
        return revision.size;
    }

    void fail(const Trouble& trouble, int attempts)
    {
        const Failure failure(trouble.code, QString::fromUtf8(trouble.message));
        const auto status = failure.code.httpStatus > 0 ? std::optional(failure.code.httpStatus) : std::nullopt;
        for (int number = 1; number <= attempts; ++number) {
            Attempt attempt = beginAttempt(number);
            attempt.outcome = Outcome::Failed;
            attempt.statusCode = status;
            attempt.errorCode = failure.code;
            attempt.message = failure.message;
            if (status)
                attempt.headers = u"Content-Type: text/html\nX-Request-Id: %1"_s.arg(m_random.generate64(), 0, 16);
            if (number < attempts)
                attempt.wait = Wait{1s * (1 << number), WaitReason::Backoff};
            m_stores.attempts.finish({attempt});
        }
        m_letter = m_letters.recordFailure(m_document, {failure, status, attempts}, m_at).id;
        m_stores.documents.setLastOutcome(m_document.id, Outcome::Failed);
    }

    void triage(int fate)
    {
        const QString actor = u"doc-control"_s;
        if (fate == 11)
            m_letters.dismiss({m_letter}, {m_at, actor, u"Withdrawn by its author."_s});
        else if (fate == 12)
            m_letters.snooze({m_letter}, {m_at, actor, {}}, m_now + 30 * oneDay);
        else
            m_letters.requeue({m_letter}, {m_at, actor, {}}, Priority::Manual);
    }

    Stores& m_stores;
    DeadLetters m_letters{m_stores};
    QString m_origin;
    Instant m_now;
    QRandomGenerator m_random{1};
    QList<AccountId> m_accounts;
    std::map<std::pair<QString, DocumentType>, DocumentId> m_listings;
    QList<DocumentType> m_types = allOf<DocumentType>();

    // Of the document being written.
    Document m_document;
    DeadLetterId m_letter;
    Instant m_at;
    Duration m_step{};
    int m_sequence = 0;
};

QString unusedOrigin()
{
    QTcpServer server;
    server.listen(QHostAddress::LocalHost);
    return u"http://127.0.0.1:%1"_s.arg(server.serverPort());
}

Result<void> makeHistory(const QStringList& arguments)
{
    const int count = arguments.value(2).toInt();
    if (count <= 0 || arguments.size() > 4)
        return Error{u"Usage: pulldesk-make-history DATA_DIR DOCUMENTS [ORIGIN]"_s};
    const DataFolder folder(arguments[1]);
    if (QFileInfo::exists(folder.databasePath()))
        return Error{u"%1 already has a database."_s.arg(folder.path())};
    if (const auto prepared = folder.prepare(); !prepared)
        return Error{prepared.error().message};
    const ArchiveFolder archive(folder.defaultArchive());
    const auto created = archive.create();
    const auto identity = created ? archive.takeIdentity() : created.error();
    if (!identity)
        return Error{identity.error().message};

    try {
        Stores stores(folder.databasePath());
        stores.settings.setMemo(Memo::ArchiveIdentity, *identity);
        Chronicler chronicler(stores, arguments.size() > 3 ? arguments[3] : unusedOrigin(),
                              toInstant(QDateTime::currentDateTimeUtc()));
        for (int first = 0; first < count; first += documentsPerTransaction) {
            stores.database.transact([&] {
                for (int index = first; index < std::min(count, first + documentsPerTransaction); ++index)
                    chronicler.addDocument(index, count);
            });
        }
        // As an open window does meanwhile.
        while (stores.searchIndex.isBehind())
            stores.searchIndex.catchUp();
    } catch (const StoreError& error) {
        return Error{error.message()};
    }
    return {};
}

} // namespace
} // namespace pulldesk

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const auto made = pulldesk::makeHistory(QCoreApplication::arguments());
    if (!made)
        QTextStream(stderr) << made.error().message << '\n';
    return made ? 0 : 2;
}
