#pragma once

#include "core/engine/transfer/BodySink.h"
#include "core/engine/transfer/ContentTerms.h"
#include "core/engine/transfer/MissingBytes.h"
#include "core/engine/transfer/SplitGauge.h"
#include "core/http/Fetch.h"
#include "core/http/Lane.h"

namespace pulldesk {

/// Brings a large body over as many connections as pay.
///
/// Each asks, as a resume does, for all from some offset, and is closed when it reaches the bytes of the next. So the
/// hindmost, the lead, could finish the file by itself: any other may fail or give up its slot at any time, and a
/// link that has expired meanwhile costs only speed.
///
/// A server may go on with its replies while the file is overwritten, so at the end it is asked for the last byte once
/// more. That byte is kept from the sink until then, so that an attempt which ends first can be resumed.
class Segments : public QObject
{
    Q_OBJECT

public:
    struct Means
    {
        Clock& clock;
        BodySink& sink;
        NetworkSetup network;
        /// A request, not yet started, for the address that gave the body.
        std::function<Fetch*(Lane&, const ContentTerms&)> makeFetch;
        /// How many more connections it may have now. Below zero, it has too many.
        std::function<int()> spareSlots;
        int most = 1;
        bool linkLasts = false; ///< The address can be expected to answer again, however late.
    };

    /// Takes over the body of `first`, whose head has just come. `start` is what the working file has already.
    Segments(Fetch& first, ContentTerms terms, const ResumePoint& start, Means means);
    ~Segments() override;

    int connections() const { return int(m_segments.size()); }
    /// The most that have brought bytes at one time.
    int mostAtOnce() const { return m_mostAtOnce; }
    /// Closes one that is not the lead, for a document that waits.
    void giveWay();
    /// Closes all, without a signal.
    void stop();

signals:
    /// So many bytes that were missing have gone to the sink.
    void advanced(qint64 bytes);
    /// To a later request than the first. Without an extra one, the download could have gone on.
    void replied(const pulldesk::ReplyHead& head, bool isExtra);

    // One of these three ends it.
    void completed();
    void leadEnded(pulldesk::Fetch* fetch, const pulldesk::FetchResult& result);
    /// What has come so far cannot be built upon.
    void contradicted(bool byExtra);

private:
    struct Segment
    {
        Fetch* fetch = nullptr;
        std::shared_ptr<Lane> lane; ///< Null for the first, which has that of its transfer.
        qint64 start = 0;
        qint64 position = 0;
        Duration since{};
        bool isAccepted = false; ///< Until its head has been checked, its bytes are still those of the one behind.
    };

    void listenTo(Fetch* fetch);
    void takeHead(Fetch* fetch, const ReplyHead& head);
    void takeData(Fetch* fetch, const QByteArray& data);
    void takeEnd(Fetch* fetch, const FetchResult& result);
    void setPaused(bool paused);
    void tick();

    void closeSpent();
    void confirm();
    void complete();
    void arrange();
    void skipIsland();
    std::optional<qint64> nextStart(int sharers) const;
    bool isAttended(qint64 offset) const;
    bool mayAsk() const;
    Segment ask(qint64 offset);
    void open(qint64 offset);
    void close(Fetch* fetch);
    Fetch* leastNeeded() const;
    bool isLead(const Fetch* fetch) const;
    Segment* find(const Fetch* fetch);
    int countAccepted() const;
    ContentTerms termsAt(qint64 offset) const;

    Means m_means;
    ContentTerms m_terms;
    BodyFacts m_facts;
    MissingBytes m_missing;
    SplitGauge m_gauge;
    QList<Segment> m_segments; ///< By position.
    std::unique_ptr<Timer> m_timer;
    std::optional<Segment> m_confirmation;
    QByteArray m_lastByte;

    SplitGauge::Reading m_reading;
    Duration m_readAt;
    std::optional<Duration> m_pausedAt;
    Duration m_timeToAnswer{};
    Duration m_restsUntil{};
    bool m_rangesWork;
    bool m_wasRefused = false;
    int m_mostAtOnce = 1;
};

} // namespace pulldesk
