#pragma once

#include "core/engine/VendorClient.h"
#include "core/engine/Workers.h"
#include "core/engine/transfer/TransferResult.h"
#include "core/http/Lane.h"
#include "core/links/Diagnosis.h"

namespace pulldesk {

struct TransferServices
{
    Clock& clock;
    Workers& workers;
    Workers& comparisons;
    std::unique_ptr<Lane> lane;
    std::shared_ptr<AccountSession> session; ///< Null for a document without an account.
    std::function<bool(const Host&)> mayAsk;
    int mostSegments = 1;
    /// How many more connections the attempt may have now, to the host that serves its file. It can be below zero.
    std::function<int(const Host&)> spareSlots;
};

/// One attempt in flight, which decides nothing and stores nothing: it ends once, with a result.
class Transfer : public QObject, private RequestGate
{
    Q_OBJECT

public:
    void start();
    /// Only the first ending counts. The transfer finishes once its working file is closed.
    void end(const Ending& ending);

    const TransferPlan& plan() const { return m_result.plan; }
    bool isFinished() const { return m_finished; }
    /// Complete once it has finished.
    const TransferResult& result() const { return m_result; }
    virtual TransferProgress progress() const { return {.document = plan().document.id}; }
    /// The slots that its segments take beside its own.
    virtual int extraSlots() const { return 0; }
    virtual void giveBackSlot() {}
    Observations takeObservations() { return std::exchange(m_observations, {}); }
    std::unique_ptr<Lane> takeLane() { return std::move(m_services.lane); }

signals:
    /// These two come with a reply's head, so that no other request need go out before the attempt ends.
    void quotaStated(const pulldesk::Host& host, const pulldesk::Quota& quota);
    void throttled(const pulldesk::Host& host);
    void finished();

protected:
    using OnReply = std::function<void(const ApiReply&)>;

    Transfer(TransferPlan plan, TransferServices services);

    virtual void run() = 0;
    /// Closes its segments, and lets go of the working file, then calls `done`.
    virtual void release(const Ending& ending, const std::function<void()>& done);

    /// Each of these calls back only if all went well, and otherwise ends the attempt.
    void authorize(const std::function<void()>& next);
    void call(const ApiRequest& request, const std::function<bool(int status)>& expects, const OnReply& next);
    /// `next` gets the first step that is no request.
    void locate(Conversation<LocateStep>& conversation, const std::function<void(const LocateStep&)>& next);

    /// The fetch is not yet started. `extraHeaders` is asked at each hop.
    Fetch* makeFetch(const ApiRequest& request, const std::function<Headers(const QUrl&)>& extraHeaders);
    /// The same for a segment, which runs beside that. Its replies are for noteSegmentReply().
    Fetch* makeSegmentFetch(Lane& lane, const ApiRequest& request,
                            const std::function<Headers(const QUrl&)>& extraHeaders);
    /// An extra segment's reply counts only for what it says of the host's load. One that asks for less ends the
    /// attempt.
    void noteSegmentReply(const ReplyHead& head, bool isExtra);
    /// The ending for a fetch that brought no content, if it brought none.
    std::optional<Ending> troubleWith(const FetchResult& result, bool viaSignedLink);
    /// A reply of this attempt that is not the document, for diagnose().
    Refused refused(const ReplyHead& head, const QByteArray& body) const;
    /// The addresses that have answered, in order.
    const QList<QUrl>& asked() const { return m_asked; }
    void fail(const Failure& failure) { end(ending::Failed{failure}); }

    /// Runs a step unless the attempt is ending. Whatever it throws fails this pull alone.
    void step(const std::function<void()>& action);
    void failUnexpectedly(const QString& what);

    Attempt& attempt() { return m_result.plan.attempt; }
    Observations& observations() { return m_observations; }
    Redactor& redactor() { return m_client.redactor(); }
    Clock& clock() const { return m_services.clock; }
    Workers& workers() const { return m_services.workers; }
    Workers& comparisons() const { return m_services.comparisons; }
    const TransferServices& services() const { return m_services; }
    const Connector& connector() const;

private:
    bool mayAsk(const Host& host) override;
    void noteReply(const ReplyHead& head) override;
    void noteLoad(const ReplyHead& head);

    template<typename T>
    VendorClient::Callback<T> orEnd(const std::function<void(const T&)>& next);
    Ending endingFor(const Setback& setback, bool viaSignedLink);

    TransferResult m_result;
    Observations m_observations;
    TransferServices m_services;
    VendorClient m_client;
    std::optional<ReplyHead> m_lastReply;
    QList<QUrl> m_asked;
    Duration m_startedAt{};
    bool m_ending = false;
    bool m_finished = false;
};

} // namespace pulldesk
