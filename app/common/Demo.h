#pragma once

#include "app/demo/DemoVendor.h"
#include "app/demo/WatchedVendors.h"
#include "core/domain/Ids.h"
#include "core/engine/DataFolder.h"

#include <QTemporaryDir>

namespace pulldesk {

class Desk;

/// The demo's servers, and a data folder with twelve projects from them: a register of links, and a signed-in account
/// with watches at each simulated vendor. The first pull is queued, and nothing else is prepared: all that the demo
/// shows comes from the real engine.
class Demo
{
public:
    /// In a scratch folder that goes with it, or in `dataDir`, which must be empty. Its dates lie around the today of
    /// `clock`, by which its servers also follow demo/Timeline.h. They need this thread's event loop.
    static Result<std::unique_ptr<Demo>> start(const QString& dataDir, const Clock& clock);

    const DataFolder& folder() const { return m_folder; }
    /// Those whose pull is queued, the vendors' lists among them.
    const QList<DocumentId>& documents() const { return m_documents; }

private:
    Demo(const QString& dataDir, const Clock& clock);
    Result<void> seed(const Clock& clock);
    Result<void> addAccount(Desk& desk, const demo::SignedInAccount& signedIn, Instant now) const;

    std::unique_ptr<QTemporaryDir> m_scratch;
    DataFolder m_folder;
    demo::DemoVendor m_links;
    demo::WatchedVendors m_vendors;
    QList<DocumentId> m_documents;
};

} // namespace pulldesk
