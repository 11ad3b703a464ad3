#pragma once

#include "core/archive/WorkingFile.h"
#include "core/domain/Document.h"
#include "core/http/Exchange.h"
#include "core/vendors/Connector.h"

namespace pulldesk {

/// How a reply's content is to be taken in.
struct Acceptance
{
    BodyFacts facts;
    bool resumes = false;
    std::optional<qint64> sentSize; ///< As stated, before any decoding.
};

/// The conditions on which a file is asked for, and the judgement of the reply's head against them.
struct ContentTerms
{
    DownloadFrom source;
    QByteArray ifMatch;
    Validators validators; ///< Empty where there is no stored file for them to vouch for.
    std::optional<ResumePoint> partial;
    qint64 sizeLimit = 0;

    /// Validators and ranges go only to the address that they came from.
    Headers headersFor(const QUrl& url) const;
    bool sendsValidatorsTo(const QUrl& url) const;
    bool resumesAt(const QUrl& url) const;

    /// For a 2xx reply.
    Result<Acceptance, Failure> judge(const ReplyHead& head, Instant now) const;
    Validators validatorsOf(const ReplyHead& head, Instant now) const;
    /// Whether the reply to a resume says, or may mean, that the file is no longer the one that was begun.
    bool showsOtherVersion(const ReplyHead& head) const;
};

/// Whether the body cannot run on beyond what its head says.
bool statesLength(const ReplyHead& head);
/// Some servers send only so much of a range at a time.
bool reachesEnd(const ReplyHead& head);
/// Whether the rest of an accepted body can be asked for in ranges, at no cost to a quota.
bool offersSegments(const ReplyHead& head, const Acceptance& acceptance);

} // namespace pulldesk
