#include "core/engine/transfer/Segments.h"

namespace pulldesk {
namespace {

constexpr Duration readingInterval = 50ms;
/// Fewer bytes are not worth a request, neither to fetch nor to skip.
constexpr qint64 shortestSegment = qint64(1) << 20;
/// Keeps the connections close together, so that the hash can follow them through the system's cache.
constexpr qint64 longestSegment = qint64(128) << 20;
constexpr Duration shortestWorthSharing = 200ms;
constexpr Duration restAfterGivingWay = 2s;
constexpr Duration restAfterFailure = 30s;

} // namespace

Segments::Segments(Fetch& first, ContentTerms terms, const ResumePoint& start, Means means)
    : m_means(std::move(means))
    , m_terms(std::move(terms))
    , m_facts(start.facts)
    , m_missing(start.offset, start.facts.total.value_or(0), start.islands)
    , m_gauge(m_means.most)
    , m_timer(m_means.clock.makeTimer([this] { tick(); }))
    , m_readAt(m_means.clock.uptime())
    , m_rangesWork(start.offset > 0)
{
    m_terms.validators = {};
    m_segments << Segment{&first, nullptr, start.offset, start.offset, m_readAt, true};
    listenTo(&first);
    connect(&m_means.sink, &BodySink::backlogChanged, this, &Segments::setPaused);
    m_timer->start(readingInterval);
}

Segments::~Segments()
{
    stop();
}

void Segments::giveWay()
{
    if (connections() < 2)
        return;
    close(leastNeeded());
    m_restsUntil = std::max(m_restsUntil, m_means.clock.uptime() + restAfterGivingWay);
}

void Segments::stop()
{
    m_timer->stop();
    while (!m_segments.isEmpty())
        close(m_segments.constLast().fetch);
    if (const auto confirmation = std::exchange(m_confirmation, std::nullopt)) {
        confirmation->fetch->abort();
        confirmation->fetch->deleteLater();
    }
}

void Segments::listenTo(Fetch* fetch)
{
    connect(fetch, &Fetch::contentReceived, this, [this, fetch](const QByteArray& data) { takeData(fetch, data); });
    // Queued, as a request can end within the call that starts it.
    connect(
        fetch, &Fetch::finished, this, [this, fetch](const FetchResult& result) { takeEnd(fetch, result); },
        Qt::QueuedConnection);
}

void Segments::takeHead(Fetch* fetch, const ReplyHead& head)
{
    const bool isExtra = !isLead(fetch);
    emit replied(head, isExtra);
    Segment* segment = find(fetch);
    // The lead's redirects and refusals take their course, as those of any request.
    if (!segment || (!isExtra && !head.isSuccess() && head.status != 304))
        return;

    const ContentTerms terms = termsAt(segment->start);
    const auto accepted = head.isSuccess() ? std::optional(terms.judge(head, m_means.clock.now())) : std::nullopt;
    if (accepted && *accepted && (*accepted)->resumes && statesLength(head) && (!isExtra || reachesEnd(head))) {
        const Duration now = m_means.clock.uptime();
        m_timeToAnswer = now - std::exchange(segment->since, now);
        segment->isAccepted = m_rangesWork = true;
        m_mostAtOnce = std::max(m_mostAtOnce, countAccepted());
        fetch->setPaused(m_pausedAt.has_value());
        closeSpent();
        arrange();
    } else if (!isExtra || terms.showsOtherVersion(head)) {
        stop();
        emit contradicted(isExtra);
    } else {
        m_wasRefused = true;
        close(fetch);
    }
}

void Segments::takeData(Fetch* fetch, const QByteArray& data)
{
    Segment* segment = find(fetch);
    if (!segment)
        return;
    const ByteSpan span{segment->position, segment->position + data.size()};
    segment->position = span.end;
    m_reading.bytes += data.size();
    for (const ByteSpan& part : m_missing.take(span)) {
        QByteArray bytes = part.size() == data.size() ? data : data.sliced(part.begin - span.begin, part.size());
        if (part.end == m_facts.total) {
            m_lastByte = bytes.last(1);
            bytes.chop(1);
        }
        if (!bytes.isEmpty())
            m_means.sink.writeAt(part.begin, bytes);
        emit advanced(part.size());
    }
    if (m_missing.from(span.end).begin == span.end)
        return;
    // It has come to bytes that the file has already.
    closeSpent();
    arrange();
}

void Segments::takeEnd(Fetch* fetch, const FetchResult& result)
{
    const Segment* segment = find(fetch);
    if (!segment)
        return;
    if (isLead(fetch) && !result.failure && m_missing.count() == 0)
        return confirm();
    if (isLead(fetch)) {
        stop();
        emit leadEnded(fetch, result);
        return;
    }
    if (segment->position != m_facts.total)
        m_restsUntil = m_means.clock.uptime() + restAfterFailure;
    close(fetch);
    closeSpent();
    arrange();
}

void Segments::setPaused(bool paused)
{
    const Duration now = m_means.clock.uptime();
    if (const auto since = std::exchange(m_pausedAt, paused ? std::optional(now) : std::nullopt))
        m_reading.heldUp += now - std::max(*since, m_readAt);
    // One that goes on delivers at once, which may close others, or fill the backlog again.
    for (const Segment& segment : QList(m_segments)) {
        if (segment.isAccepted)
            segment.fetch->setPaused(m_pausedAt.has_value());
    }
}

void Segments::tick()
{
    const Duration now = m_means.clock.uptime();
    if (m_pausedAt)
        m_reading.heldUp += now - std::max(*m_pausedAt, m_readAt);
    m_reading.period = now - std::exchange(m_readAt, now);
    m_reading.connections = countAccepted();
    m_reading.bytesLeft = m_missing.count();
    const int wantedBefore = m_gauge.wanted();
    m_gauge.note(std::exchange(m_reading, {}));
    m_timer->start(readingInterval);

    while (connections() > 1 && m_means.spareSlots() < 0)
        giveWay();
    while (m_gauge.wanted() < wantedBefore && connections() > m_gauge.wanted())
        close(leastNeeded());
    arrange();
}

/// Closes each that has nothing left to bring before the next one's position.
void Segments::closeSpent()
{
    std::ranges::stable_sort(m_segments, {}, &Segment::position);
    const QList<Segment> all = m_segments;
    qint64 limit = m_facts.total.value_or(0);
    for (auto segment = all.crbegin(); segment != all.crend(); ++segment) {
        // A reply that has come to its very end leaves its connection fit for another request.
        if (m_missing.from(segment->position).begin >= limit && segment->position != m_facts.total)
            close(segment->fetch);
        else if (segment->isAccepted)
            limit = segment->position;
    }
    if (m_segments.isEmpty() && !all.isEmpty())
        confirm();
}

// A server that will not say has not contradicted what it sent.
void Segments::confirm()
{
    if (m_mostAtOnce == 1)
        return complete();
    stop();
    m_confirmation = ask(m_facts.total.value() - 1);
    Fetch* fetch = m_confirmation->fetch;
    connect(fetch, &Fetch::replied, this, [this](const ReplyHead& head) {
        emit replied(head, true);
        if (!m_confirmation)
            return;
        if (!termsAt(m_confirmation->start).showsOtherVersion(head))
            return complete();
        stop();
        emit contradicted(true);
    });
    connect(
        fetch, &Fetch::finished, this,
        [this] {
            if (m_confirmation)
                complete();
        },
        Qt::QueuedConnection);
    fetch->start();
}

void Segments::complete()
{
    stop();
    if (!m_lastByte.isEmpty())
        m_means.sink.writeAt(m_facts.total.value() - 1, m_lastByte);
    emit completed();
}

void Segments::arrange()
{
    skipIsland();
    while (mayAsk() && connections() < m_gauge.wanted()) {
        const int spare = m_means.spareSlots();
        const auto offset = spare > 0 ? nextStart(std::min(m_gauge.wanted(), connections() + spare)) : std::nullopt;
        if (!offset)
            return;
        open(*offset);
    }
}

/// Replaces a connection that is reading what the file has already with one that starts behind that.
void Segments::skipIsland()
{
    const auto isOnIsland = [this](const Segment& segment) {
        const ByteSpan next = m_missing.from(segment.position);
        return segment.isAccepted && next.size() > 0 && !isAttended(next.begin);
    };
    const auto found = std::ranges::find_if(std::as_const(m_segments), isOnIsland);
    if (found == m_segments.cend() || !mayAsk())
        return;
    const qint64 offset = m_missing.from(found->position).begin;
    // The lead stays until its successor has been accepted, unless it is alone and the link can be relied on.
    if (!isLead(found->fetch) || (connections() == 1 && m_means.linkLasts))
        close(found->fetch);
    else if (connections() > 1)
        close(leastNeeded());
    else if (m_means.most == 1 || m_means.spareSlots() <= 0)
        return;
    open(offset);
}

/// Where one more connection should start, if there is work for it, when so many are to share what is missing.
std::optional<qint64> Segments::nextStart(int sharers) const
{
    for (const ByteSpan& span : m_missing.spans()) {
        if (!isAttended(span.begin))
            return span.begin;
    }
    const Duration now = m_means.clock.uptime();
    const double leastSeconds = toSeconds(std::max(shortestWorthSharing, 4 * m_timeToAnswer));
    ByteSpan longest;
    for (auto segment = m_segments.cbegin(); segment != m_segments.cend(); ++segment) {
        ByteSpan ahead = m_missing.from(segment->position);
        if (const auto next = std::next(segment); next != m_segments.cend())
            ahead.end = std::min(ahead.end, next->position);
        const auto brought = double(segment->position - segment->start);
        const bool endsSoon = double(ahead.size()) * toSeconds(now - segment->since) < brought * leastSeconds;
        if (!endsSoon && ahead.size() > longest.size())
            longest = ahead;
    }
    if (longest.size() < 2 * shortestSegment)
        return std::nullopt;
    const qint64 share = std::clamp(m_missing.count() / sharers, shortestSegment, longestSegment);
    return longest.begin + std::min(share, longest.size() / 2);
}

/// Whether a connection is at `offset`, or about to get there.
bool Segments::isAttended(qint64 offset) const
{
    return std::ranges::any_of(m_segments, [offset](const Segment& segment) {
        return segment.position <= offset && offset - segment.position < shortestSegment;
    });
}

// One request finds out whether ranges work, so that a server which ignores them begins one copy and no more.
bool Segments::mayAsk() const
{
    return countAccepted() > 0 && !m_wasRefused && m_means.clock.uptime() >= m_restsUntil
           && (m_rangesWork || connections() == 1);
}

/// Not yet started.
Segments::Segment Segments::ask(qint64 offset)
{
    auto lane = std::make_shared<Lane>(m_means.network);
    Fetch* fetch = m_means.makeFetch(*lane, termsAt(offset));
    return {fetch, std::move(lane), offset, offset, m_means.clock.uptime()};
}

void Segments::open(qint64 offset)
{
    Fetch* fetch = m_segments.emplace_back(ask(offset)).fetch;
    std::ranges::stable_sort(m_segments, {}, &Segment::position);
    connect(fetch, &Fetch::replied, this, [this, fetch](const ReplyHead& head) { takeHead(fetch, head); });
    listenTo(fetch);
    fetch->start();
}

void Segments::close(Fetch* fetch)
{
    // Once aborted, it has no more use for its lane. The first one is not ours to delete.
    fetch->abort();
    if (find(fetch)->lane)
        fetch->deleteLater();
    m_segments.removeIf([fetch](const Segment& segment) { return segment.fetch == fetch; });
}

/// Of two or more.
Fetch* Segments::leastNeeded() const
{
    const auto unanswered = std::ranges::find(m_segments, false, &Segment::isAccepted);
    return unanswered == m_segments.cend() ? m_segments.constLast().fetch : unanswered->fetch;
}

bool Segments::isLead(const Fetch* fetch) const
{
    const auto hindmost = std::ranges::find(m_segments, true, &Segment::isAccepted);
    return hindmost == m_segments.cend() || hindmost->fetch == fetch;
}

Segments::Segment* Segments::find(const Fetch* fetch)
{
    const auto found = std::ranges::find(m_segments, fetch, &Segment::fetch);
    return found == m_segments.end() ? nullptr : &*found;
}

int Segments::countAccepted() const
{
    return int(std::ranges::count(m_segments, true, &Segment::isAccepted));
}

ContentTerms Segments::termsAt(qint64 offset) const
{
    ContentTerms terms = m_terms;
    terms.partial = {offset, m_facts};
    return terms;
}

} // namespace pulldesk
