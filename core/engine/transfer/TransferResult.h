#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/domain/Attempt.h"
#include "core/domain/Quota.h"
#include "core/domain/Watch.h"
#include "core/retry/NextStep.h"
#include "core/vendors/Connector.h"

namespace pulldesk {

/// All that one attempt needs, as it stood when the attempt was recorded.
struct TransferPlan
{
    Document document;
    Pull pull;
    Attempt attempt;
    RetryPolicy policy;
    double draw = 0; ///< From [0, 1): the jitter of the wait, should this attempt fail.
    std::optional<Revision> current;
    QList<Revision> earlier;
    QList<Revision> listedFiles;       ///< For the first page of a pass: the current revisions that it is to vouch for.
    std::optional<Revision> overruled; ///< The source's last file, where one supplied by hand has taken its place.
    std::optional<VendorFile> file;
    std::optional<FileSource> listedSource; ///< What the list gave for `file`.
    std::optional<KnownPastVersion> past;   ///< Then `file` is that version, and `twins` may have its bytes already.
    QList<Revision> twins;
    std::optional<ListingScope> scope;
    ArchiveFolder archive;
    qint64 sizeLimit = 0;
    bool isUndisturbed = false; ///< Its files were just seen to be as recorded: see findUndisturbed().

    QString partPath() const { return archive.workingPath(archive.partName(document)); }

    /// The vendor's version that the attempt is after; empty for a plain link.
    QString marker() const { return file ? file->marker : QString(); }
    /// When the source gave that version as its latest. Of a vendor's file only its list can say so.
    Instant checkedAt() const { return file ? file->listedAt : attempt.startedAt; }
};

// The ways in which an attempt can end.
namespace ending {

struct Unchanged
{
    Validators validators;
    bool confirmsBytes = false; ///< The source sent the current revision's very bytes.
};

/// A whole, checked working file.
struct Received
{
    Publication publication;
};

struct PageRead
{
    ListPage page;
};

/// A past version brings no file: `twin` has its bytes, or it stood for the `earlier` ones.
struct PastSettled
{
    std::optional<Revision> twin;
    EarlierVersions earlier;
};

struct Failed
{
    enum class Repair { None, Token, Link };

    Failure failure;
    std::optional<Duration> vendorWait;
    Repair repair = Repair::None;
    bool resumed = false;
    QString refusedName;         ///< What the kept file would be called, if a person accepts it.
    bool ofExtraSegment = false; ///< A download over one connection would not have met it.

    FailedAttempt describe(const TransferPlan& plan) const;
    NextStep nextStep(const TransferPlan& plan) const;
};

/// The next step has to wait, through no fault of the pull.
struct Deferred
{
    enum class Until { HostIsFree, RedirectMayBeFollowed, JobIsDone, SlotIsFree };

    Until until = Until::HostIsFree;
    Duration wait{};
    Host host;
    JobPending job;
};

struct ArchiveFault
{
    StorageFault fault;
    qint64 bytesNeeded = 0;
};

/// By a pause, a cancel or our own exit.
struct Stopped
{
};

} // namespace ending

using Ending = std::variant<ending::Stopped, ending::Unchanged, ending::Received, ending::PageRead, ending::PastSettled,
                            ending::Failed, ending::Deferred, ending::ArchiveFault>;

/// What an attempt has learnt on its way, which holds however it ends.
struct Observations
{
    QList<Revision> files; ///< With their new conditions.
    bool sourceHasMovedOn = false;
};

struct TransferResult
{
    TransferPlan plan; ///< Its attempt holds what was seen on the wire.
    Ending ending;
    bool sentRequest = false;
    bool wasSplit = false;          ///< It has asked for a segment.
    std::optional<Host> answeredBy; ///< The host of the last reply.

    bool isFileDone() const
    {
        return std::holds_alternative<ending::Unchanged>(ending) || std::holds_alternative<ending::Received>(ending);
    }
};

} // namespace pulldesk
