#pragma once

#include "core/engine/transfer/BodySink.h"
#include "core/engine/transfer/ContentTerms.h"
#include "core/engine/transfer/DiskLook.h"
#include "core/engine/transfer/HeldBody.h"
#include "core/engine/transfer/Segments.h"
#include "core/engine/transfer/Transfer.h"

namespace pulldesk {

/// An attempt at a file: look at the disk, find the bytes, download them to a working file, and check them.
class FileTransfer final : public Transfer
{
    Q_OBJECT

public:
    FileTransfer(TransferPlan plan, TransferServices services);

    TransferProgress progress() const override;
    int extraSlots() const override;
    void giveBackSlot() override;

private:
    /// A web page that came in place of the file.
    struct Page
    {
        ReplyHead head;
        HeldBody body;
    };

    void run() override;
    void release(const Ending& ending, const std::function<void()>& done) override;

    void proceed(const OnDisk& disk);
    void follow(const LocateStep& next);
    void download(const DownloadFrom& source);
    void takeHead(Fetch& fetch, const ReplyHead& head);
    void handOverToSegments(Fetch& fetch, const Acceptance& acceptance);
    void takeData(const QByteArray& data);
    void beginBody(const BodyFacts& facts, bool resumes);
    void releaseHeldBody();
    bool announcesOtherBytes(const BodyFacts& facts) const;
    void fetchEnded(Fetch& fetch, const FetchResult& result);
    std::optional<QUrl> linkBehindPage() const;
    void settleForPage();
    QStringList offeredNames(const BodyFacts& facts);
    void completeBody();
    void judge(const WholeBody& body);
    void compare(const WholeBody& body, const QList<Revision>& stored);
    void accept(const WholeBody& body);

    void noteIfUnproven();
    void endWith(const BodyFault& fault);

    QString m_partPath;
    BodySink m_sink;
    ContentTerms m_terms;
    std::unique_ptr<Conversation<LocateStep>> m_locating;
    ReplyHead m_head;
    BodyFacts m_facts;
    std::optional<HeldBody> m_held;
    std::unique_ptr<Segments> m_segments;
    QList<Page> m_pagesPassed;
    QByteArray m_page; ///< The body, decoded, if it was held and is a web page.
    QString m_fileName;
    bool m_hasStoredFile = false;
    bool m_partialIsBad = false;
    bool m_needsReleasing = false;
    qint64 m_offset = 0; ///< How much an earlier attempt has left.
    qint64 m_received = 0;
};

} // namespace pulldesk
