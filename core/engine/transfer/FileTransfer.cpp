#include "core/engine/transfer/FileTransfer.h"

#include "core/archive/ArchiveLayout.h"
#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/transfer/BodyRules.h"
#include "core/http/ContentDisposition.h"
#include "core/links/ShareLinks.h"
#include "core/links/WebPage.h"

#include <QFile>

namespace pulldesk {
namespace {

/// A viewer, and then a confirmation.
constexpr qsizetype mostPagesPassed = 2;
constexpr qint64 smallestSplitFile = qint64(4) * 1024 * 1024;

struct NamedBody
{
    WholeBody body;
    QString fileName;
};

/// Whether a link that was worked out from a page has turned out to lead nowhere, for no reason that a person could
/// use.
bool isDeadEnd(const ending::Failed& failed)
{
    constexpr std::array statuses{400, 403, 404, 405, 410};
    return failed.failure.obstacle == Obstacle::None && !failed.resumed
           && std::ranges::count(statuses, failed.failure.code.httpStatus) > 0;
}

QString describeResume(qint64 kept)
{
    return FileTransfer::tr("Resumed at %1.").arg(describeSize(kept));
}

} // namespace

FileTransfer::FileTransfer(TransferPlan plan, TransferServices services)
    : Transfer(std::move(plan), std::move(services))
    , m_partPath(this->plan().partPath())
    , m_sink(workers(), m_partPath, this->plan().sizeLimit)
{
    connect(&m_sink, &BodySink::faulted, this, &FileTransfer::endWith);
    connect(&m_sink, &BodySink::threw, this, &FileTransfer::failUnexpectedly);
}

TransferProgress FileTransfer::progress() const
{
    return {.document = plan().document.id,
            .received = m_offset + m_received,
            .total = m_facts.encoded ? std::nullopt : m_facts.total};
}

int FileTransfer::extraSlots() const
{
    return m_segments ? std::max(m_segments->connections() - 1, 0) : 0;
}

void FileTransfer::giveBackSlot()
{
    if (m_segments)
        m_segments->giveWay();
}

void FileTransfer::run()
{
    if (plan().document.kind == DocumentKind::Unlinked)
        return fail({ErrorKind::StorageFailed, tr("It has no link to pull. Supply its file again.")});
    if (plan().document.kind == DocumentKind::PastVersion && (!plan().past || plan().past->isSettled))
        return end(ending::PastSettled{});
    if (plan().isUndisturbed)
        return proceed({plan().current ? std::optional(plan().current->condition) : std::nullopt});
    const auto look = std::bind_front(lookAtDisk, plan().archive, plan().current, plan().earlier);
    m_sink.then(look, [this](const Result<OnDisk, StorageFault>& disk) {
        step([&] {
            if (disk)
                proceed(*disk);
            else
                endWith(disk.error());
        });
    });
}

void FileTransfer::proceed(const OnDisk& disk)
{
    const Document& document = plan().document;
    const std::optional<VendorFile>& file = plan().file;
    if (disk.stored && disk.stored != plan().current->condition)
        observations().files.emplace_back(*plan().current).condition = *disk.stored;
    m_hasStoredFile = disk.stored && disk.stored->state != FileState::Lost;
    m_needsReleasing = disk.partial.has_value();
    if (file && m_hasStoredFile && !file->marker.isEmpty() && file->marker == file->storedMarker)
        return end(ending::Unchanged{});

    m_terms = {.ifMatch = document.ifMatch, .partial = disk.partial, .sizeLimit = plan().sizeLimit};
    if (m_hasStoredFile && !file)
        m_terms.validators = document.validators;
    authorize([this] {
        if (!plan().file)
            return download({.url = fileLink(plan().document.url)});
        if (const auto& listed = plan().listedSource)
            return follow(std::visit([](const auto& source) { return LocateStep(source); }, *listed));
        m_locating = connector().locate(plan().file->locator, QString::fromUtf8(plan().pull.progress));
        locate(*m_locating, [this](const LocateStep& found) { follow(found); });
    });
}

void FileTransfer::follow(const LocateStep& next)
{
    std::visit(Overloaded{
                   [](const ApiRequest&) { Q_UNREACHABLE(); },
                   [this](const DownloadFrom& source) {
                       if (source.url != plan().document.url)
                           redactor().hideLink(source.url);
                       if (plan().document.url.scheme() == "https"_L1 && source.url.scheme() != "https"_L1)
                           return fail({ErrorKind::BadRedirect, tr("The vendor gave a link that is not secure.")});
                       download(source);
                   },
                   [this](const Generated& generated) {
                       m_needsReleasing = true;
                       m_sink.begin({}, false);
                       m_sink.write(generated.content);
                       completeBody();
                   },
                   [this](const EarlierVersions& earlier) { end(ending::PastSettled{.earlier = earlier}); },
                   [this](const JobPending& pending) {
                       end(ending::Deferred{.until = ending::Deferred::Until::JobIsDone, .job = pending});
                   },
                   [this](const Failure& failure) { fail(failure); },
               },
               next);
}

void FileTransfer::download(const DownloadFrom& source)
{
    if (!plan().file)
        redactor().hideTrackedLink(source.url);
    m_terms.source = source;
    attempt().bytes = 0;
    Fetch* fetch = makeFetch({.url = source.url, .headers = source.headers},
                             [this](const QUrl& url) { return m_terms.headersFor(url); });
    connect(fetch, &Fetch::contentStarts, this,
            [this, fetch](const ReplyHead& head) { step([&] { takeHead(*fetch, head); }); });
    connect(fetch, &Fetch::contentReceived, this, [this](const QByteArray& data) { step([&] { takeData(data); }); });
    connect(fetch, &Fetch::finished, this,
            [this, fetch](const FetchResult& result) { step([&] { fetchEnded(*fetch, result); }); });
    connect(&m_sink, &BodySink::backlogChanged, fetch, &Fetch::setPaused);
    fetch->start();
}

void FileTransfer::takeHead(Fetch& fetch, const ReplyHead& head)
{
    m_head = head;
    // An ETag or a file name is kept as it came, so one that echoes the token is not used at all.
    m_head.headers.fields.removeIf([this](const auto& field) {
        const bool isKept = field.first.compare("ETag", Qt::CaseInsensitive) == 0
                            || field.first.compare("Content-Disposition", Qt::CaseInsensitive) == 0;
        return isKept && redactor().revealsCredential(QString::fromUtf8(field.second));
    });
    const auto accepted = m_terms.judge(m_head, clock().now());
    if (!accepted) {
        const Failure& failure = accepted.error();
        const bool isNoDocument = failure.code.kind == ErrorKind::UnexpectedContent;
        return endWith(isNoDocument ? explained(failure, refused(head, {})) : failure);
    }
    m_received = 0;
    m_held = HeldBody::ifInDoubt(*accepted, chooseFileName(offeredNames(accepted->facts), {}));
    if (m_held)
        return;
    beginBody(accepted->facts, accepted->resumes);
    // A vendor counts the calls to its API, whether it says so or not.
    const bool isApiCall = plan().file && Host(head.url) == plan().pull.host;
    if (m_facts.total >= smallestSplitFile && !isApiCall && offersSegments(m_head, *accepted))
        handOverToSegments(fetch, *accepted);
}

void FileTransfer::handOverToSegments(Fetch& fetch, const Acceptance& acceptance)
{
    const ResumePoint start = acceptance.resumes ? m_terms.partial.value() : ResumePoint{0, m_facts};
    if (services().mostSegments == 1 && start.islands.isEmpty())
        return;
    m_offset = m_facts.total.value() - MissingBytes(start.offset, m_facts.total.value(), start.islands).count();
    m_terms.partial = start;
    if (acceptance.resumes)
        attempt().message = describeResume(m_offset);
    disconnect(&fetch, nullptr, this, nullptr);
    disconnect(&m_sink, nullptr, &fetch, nullptr);

    const auto askAgain = [this, request = fetch.lastHop()](Lane& lane, const ContentTerms& terms) {
        return makeSegmentFetch(lane, request, [terms](const QUrl& url) { return terms.headersFor(url); });
    };
    m_segments = std::make_unique<Segments>(
        fetch, m_terms, start,
        Segments::Means{.clock = clock(),
                        .sink = m_sink,
                        .network = services().lane->setup(),
                        .makeFetch = askAgain,
                        .spareSlots = [this, host = Host(m_head.url)] { return services().spareSlots(host); },
                        .most = services().mostSegments,
                        .linkLasts = m_head.url == plan().document.url && !m_head.url.hasQuery()});

    const Segments* segments = m_segments.get();
    connect(segments, &Segments::advanced, this, [this](qint64 bytes) { attempt().bytes = m_received += bytes; });
    connect(segments, &Segments::replied, this,
            [this](const ReplyHead& head, bool isExtra) { step([&] { noteSegmentReply(head, isExtra); }); });
    connect(segments, &Segments::completed, this, [this] { step([&] { completeBody(); }); });
    connect(segments, &Segments::leadEnded, this,
            [this](Fetch* lead, const FetchResult& result) { step([&] { fetchEnded(*lead, result); }); });
    connect(segments, &Segments::contradicted, this, [this](bool byExtra) {
        m_partialIsBad = true;
        const Failure failure(ErrorKind::Truncated,
                              tr("The file changed on its way, or a part did not fit the others."));
        end(ending::Failed{.failure = failure, .ofExtraSegment = byExtra});
    });
}

void FileTransfer::takeData(const QByteArray& data)
{
    attempt().bytes = m_received += data.size();
    if (!m_held)
        return m_sink.write(data);
    m_held->add(data);
    if (m_held->isFull())
        releaseHeldBody();
}

void FileTransfer::beginBody(const BodyFacts& facts, bool resumes)
{
    if (m_hasStoredFile && !plan().file && !m_terms.sendsValidatorsTo(m_head.url)
        && plan().policy->requireIdempotency) {
        attempt().message = tr("There was no validator to send, so the file was downloaded again to compare it.");
        qCInfo(lcPull).noquote() << u"Document %1: %2"_s.arg(plan().document.id.value).arg(attempt().message);
    }
    if (resumes) {
        m_offset = m_terms.partial.value().offset;
        attempt().message = describeResume(m_offset);
    }
    observations().sourceHasMovedOn = announcesOtherBytes(facts);
    m_facts = facts;
    m_needsReleasing = true;
    m_sink.begin(facts, resumes);
}

void FileTransfer::releaseHeldBody()
{
    if (const auto held = std::exchange(m_held, std::nullopt)) {
        m_page = held->page();
        beginBody(held->facts(), false);
        m_sink.write(held->bytes());
    }
}

bool FileTransfer::announcesOtherBytes(const BodyFacts& facts) const
{
    // A vendor's list tells of new versions by itself, and a file supplied by hand differs from the source's anyway.
    const std::optional<Revision>& current = plan().current;
    if (!current || current->unconfirmed || plan().file)
        return false;
    return (facts.total && facts.total != current->size)
           || (m_terms.sendsValidatorsTo(m_head.url)
               && m_terms.validatorsOf(m_head, clock().now()) != m_terms.validators);
}

void FileTransfer::fetchEnded(Fetch& fetch, const FetchResult& result)
{
    const bool viaSignedLink = plan().file && Host(m_terms.source.url) != plan().pull.host;
    if (auto trouble = troubleWith(result, viaSignedLink)) {
        if (auto* failed = std::get_if<ending::Failed>(&*trouble); failed && result.reply) {
            failed->resumed = m_terms.resumesAt(result.reply->url);
            // Besides 416, servers refuse a range with these, and would go on refusing it.
            constexpr std::array refusals{400, 412, 416, 501};
            m_partialIsBad = std::ranges::count(refusals, result.reply->status) > 0;
            if (!m_pagesPassed.isEmpty() && isDeadEnd(*failed))
                return settleForPage();
        }
        // What is no page may be worth resuming.
        if (m_held && m_held->page().isEmpty())
            releaseHeldBody();
        return end(*trouble);
    }
    if (const auto link = result.redirects < Fetch::mostRedirects ? linkBehindPage() : std::nullopt) {
        m_pagesPassed.append({m_head, std::exchange(m_held, std::nullopt).value()});
        redactor().hideTrackedLink(*link);
        return fetch.goOnTo(*link);
    }
    releaseHeldBody();
    const ReplyHead& head = result.reply.value();
    if (head.status != 304)
        return completeBody();
    if (!m_terms.sendsValidatorsTo(head.url))
        return fail({ErrorCode::http(304), tr("HTTP 304: the vendor said \"not modified\" without being asked.")});
    end(ending::Unchanged{m_terms.validators});
}

std::optional<QUrl> FileTransfer::linkBehindPage() const
{
    const QByteArray page = m_held ? m_held->page() : QByteArray();
    if (page.isEmpty() || plan().file || m_pagesPassed.size() == mostPagesPassed)
        return std::nullopt;
    const WebPage shown(page);
    if (const auto link = shown.confirmationLink(m_head.url))
        return asked().contains(*link) ? std::nullopt : link;
    // The page's words prove nothing here: a viewer shows the file's name, and invites its guests to sign in.
    return shown.asksForPassword() ? std::nullopt : fileLinkBehind(asked());
}

// The link only looked like a share link, or its file may not be downloaded. The page is then the answer.
void FileTransfer::settleForPage()
{
    m_head = m_pagesPassed.constLast().head;
    m_held = m_pagesPassed.constLast().body;
    attempt().bodyStart.clear();
    releaseHeldBody();
    completeBody();
}

/// The best comes first.
QStringList FileTransfer::offeredNames(const BodyFacts& facts)
{
    QStringList names{facts.servedName.value_or(QString()), requestedName(plan()),
                      redactor().text(fileNameInUrl(m_head.url))};
    if (plan().file)
        names.prepend(requestedName(plan()));
    return names;
}

void FileTransfer::completeBody()
{
    if (m_segments && m_segments->mostAtOnce() > 1) {
        const QString note = tr("It came over %1 connections at once.").arg(m_segments->mostAtOnce());
        attempt().message = (attempt().message + u' ' + note).trimmed();
    }
    const auto finish = [names = offeredNames(m_facts), type = m_facts.contentType,
                         path = m_partPath](WorkingFile& file) -> Result<NamedBody, BodyFault> {
        const auto body = file.finish();
        if (!body)
            return body.error();
        return NamedBody{*body, nameOfBody(names, path, body->sample, type)};
    };
    m_sink.then(finish, [this](const Result<NamedBody, BodyFault>& named) {
        step([&] {
            if (!named)
                return endWith(named.error());
            m_fileName = named->fileName;
            judge(named->body);
        });
    });
}

void FileTransfer::judge(const WholeBody& body)
{
    const auto isBody = [&](const std::optional<Revision>& stored) { return stored && stored->sha256 == body.sha256; };
    if (plan().past) {
        const auto twin = std::ranges::find(plan().twins, body.sha256, &Revision::sha256);
        return twin == plan().twins.end() ? compare(body, plan().twins) : end(ending::PastSettled{*twin});
    }
    if (!m_hasStoredFile)
        return accept(body);
    if (isBody(plan().current) || isBody(plan().overruled))
        return end(ending::Unchanged{m_terms.validatorsOf(m_head, clock().now()), isBody(plan().current)});
    QList<Revision> stored{plan().current.value()};
    if (const std::optional<Revision>& overruled = plan().overruled; overruled && !overruled->path.isEmpty())
        stored << *overruled;
    compare(body, stored);
}

void FileTransfer::compare(const WholeBody& body, const QList<Revision>& stored)
{
    const auto findOriginal = [stored, archive = plan().archive, part = plan().archive.partName(plan().document)] {
        return originalOfRestamped(archive, part, stored);
    };
    comparisons().run(findOriginal, this, [this, body](const std::optional<Revision>& original) {
        step([&] {
            if (!original)
                return accept(body);
            attempt().message =
                tr("The file differs from the stored one only in its dates and ids, so it is no revision.");
            if (plan().past)
                return end(ending::PastSettled{original});
            end(ending::Unchanged{m_terms.validatorsOf(m_head, clock().now()), original->current});
        });
    });
}

void FileTransfer::accept(const WholeBody& body)
{
    const std::optional<Revision>& current = plan().current;
    const bool isCurrent = current && current->sha256 == body.sha256;
    auto refusal = isCurrent ? std::nullopt : checkContent(body.sample, claimsAbout(plan(), body, m_facts));
    if (refusal && refusal->code.kind == ErrorKind::UnexpectedContent) {
        const ContentSample& sample = body.sample;
        const QByteArray& start = sample.size == sample.tail.size() ? sample.tail : sample.head;
        refusal = explained(*refusal, refused(m_head, m_page.isEmpty() ? start : m_page));
    }
    if (const auto overruled = isCurrent ? std::nullopt : refusalAsOverruled(plan(), body))
        refusal = overruled;
    if (refusal) {
        attempt().bodyStart = redactor().bodyStart(body.sample.head);
        return end(ending::Failed{.failure = *refusal, .refusedName = body.sample.size > 0 ? m_fileName : QString()});
    }

    observations().sourceHasMovedOn = current && !isCurrent && !plan().file;
    noteIfUnproven();
    end(ending::Received{
        publicationOf(plan(), body, m_facts, m_fileName, m_terms.validatorsOf(m_head, clock().now()))});
}

void FileTransfer::noteIfUnproven()
{
    const bool endedByClose = m_head.isSuccess() && m_head.headers.value("Transfer-Encoding").isEmpty();
    if (!endedByClose || m_facts.total || m_facts.checksum || m_facts.encoded)
        return;
    const QString note = tr("The vendor gave no length or checksum, so a cut would show only in the file's format.");
    attempt().message = (attempt().message + u' ' + note).trimmed();
}

void FileTransfer::endWith(const BodyFault& fault)
{
    if (const auto* failure = std::get_if<Failure>(&fault)) {
        // Only a part that ended early, as its head said it would, is worth building on.
        m_partialIsBad = m_received == 0 || m_head.status != 206 || failure->code.kind != ErrorKind::Truncated;
        return fail(*failure);
    }
    const auto& storage = std::get<StorageFault>(fault);
    m_partialIsBad = storage.kind == StorageFault::Kind::Full;
    end(ending::ArchiveFault{storage, m_facts.total.value_or(2 * (m_offset + m_received))});
}

void FileTransfer::release(const Ending& ending, const std::function<void()>& done)
{
    if (m_segments)
        m_segments->stop();
    if (std::holds_alternative<ending::Received>(ending))
        return done();
    const auto* failed = std::get_if<ending::Failed>(&ending);
    const QString kept = failed && !failed->refusedName.isEmpty()
                             ? plan().archive.workingPath(ArchiveFolder::refusedName(plan().document))
                             : QString();
    const bool discard = m_partialIsBad || std::holds_alternative<ending::Unchanged>(ending)
                         || std::holds_alternative<ending::PastSettled>(ending);
    if (!m_needsReleasing && m_sink.isIdle())
        return done();

    const auto close = [part = m_partPath, kept, discard](WorkingFile& file) {
        if (!kept.isEmpty()) {
            QFile::remove(kept);
            QFile::rename(part, kept);
        }
        if (discard)
            file.discard();
        else
            file.suspend();
        return true;
    };
    m_sink.then(close, [done](bool) { done(); });
}

} // namespace pulldesk
