#pragma once

#include "core/engine/loop/HostMonitor.h"
#include "core/engine/loop/Passes.h"

namespace pulldesk {

/// A transfer slot in use.
struct Slot
{
    DocumentId document;
    Host host;
    bool large = false;
};

/// Decides which pulls start: by holds, slots and priority, and with hosts taking turns.
class Gate
{
public:
    Gate(LoopContext& context, HostMonitor& hosts, Passes& passes);

    /// Records an attempt for each pull that may start beside those `inUse`, and returns their plans.
    QList<TransferPlan> admit(QList<Slot> inUse, std::function<bool(DocumentId)> isFlushing);

    /// After admit(): the same for up to `most` further pulls of a host whose own slots are all taken, to follow in
    /// them.
    /// None while other hosts could be waiting for those slots.
    QList<TransferPlan> admitAhead(const Host& host, qsizetype most);
    /// Whether large files hold every slot that a smaller queued file could use, `slot` among them.
    bool isCrowdedBy(const Slot& slot, const QList<Slot>& inUse);

private:
    /// The next pulls of a host, read together because each query has a high fixed cost.
    struct Line
    {
        QList<Pull> pulls;
        bool withoutLarge = false;
    };

    void admitProbe(const Hold& hold);
    QList<Document> workingDocuments(const Host& host, int probes);
    void admitInTurns(Priority priority);
    std::optional<Host> hostAfter(const Host& host, Priority priority);
    bool admitFrom(const Host& host, Priority priority, Line& line);
    bool wouldTakeLastSlot(const Host& host) const;
    bool isBusy(DocumentId document) const;
    void begin(Pull pull, Probe probe);
    /// Writes its attempt down, without taking a slot.
    void record(Pull pull, Probe probe);
    QList<DocumentId> admitted() const;
    QList<TransferPlan> completePlans(const QHash<DocumentId, Document>& documents);
    void addVendorFile(TransferPlan& plan);
    /// Those in line that this engine's duty covers, the most urgent first.
    QList<Priority> priorities() const;
    Exclusions exclusions() const;

    LoopContext& m_context;
    Stores& m_stores;
    HostMonitor& m_hosts;
    Passes& m_passes;
    Host m_lastServed;

    // Of the admission under way.
    QList<Slot> m_inUse;
    std::function<bool(DocumentId)> m_isFlushing;
    QList<TransferPlan> m_admitted;
};

/// So much still to come makes a file large.
constexpr qint64 largeFileSize = qint64(4) * 1024 * 1024;

} // namespace pulldesk
