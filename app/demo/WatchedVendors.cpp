#include "app/demo/WatchedVendors.h"

#include "app/demo/Catalogue.h"
#include "app/demo/Timeline.h"
#include "app/demo/vendors/SimulatedVendor.h"

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

struct WatchPlan
{
    QStringView name;
    QList<DocumentType> types;
    Duration interval = 1h;
};

struct AccountPlan
{
    QStringView name;
    QStringView scope;
    QList<WatchPlan> watches; ///< Of the vendor's first projects, which get these names.
};

AccountPlan planFor(AccountKind kind)
{
    using enum DocumentType;
    switch (kind) {
    case AccountKind::Procore:
        return {u"Contractor's Procore",
                {},
                {{u"Summit Office Tower", {Rfi, PayApp, DrawingSet}, 2min}, {projectOfManySources, {Rfi, Submittal}}}};
    case AccountKind::Autodesk:
        return {u"Owner's Autodesk", u"data:read data:write", {{u"Kestrel Data Center", {Rfi, Submittal, DrawingSet}}}};
    case AccountKind::Bluebeam:
        return {u"Architect's Bluebeam",
                u"full_user offline_access",
                {{u"Orchard Lane Townhomes", {DrawingSet, Specification}}, {projectOfManySources, {DrawingSet}}}};
    case AccountKind::Http:
        break;
    }
    return {};
}

/// Of each type, the first record is overdue, those at odd positions are closed, and the rest are due soon.
void dateAround(QDate today, SampleProject& project)
{
    for (SampleRecord& record : project.records) {
        const qint64 shift = record.dueOn().daysTo(today) - 3 + qint64(2) * record.position;
        record.firstIssuedOn = record.firstIssuedOn.addDays(shift);
        record.updatedAt = record.updatedAt.addDays(shift);
        record.isClosed = record.position % 2 == 1;
    }
}

SampleRecord& firstSheet(VendorState& vendor)
{
    return *std::ranges::find(vendor.projects.first().records, DocumentType::DrawingSet, &SampleRecord::type);
}

} // namespace

WatchedVendors::WatchedVendors(const Clock& clock)
    : m_clock(clock)
    , m_openedAt(clock.uptime())
    , m_servers([this](AccountKind kind) {
        if (kind == AccountKind::Procore)
            reviseSheet();
    })
{
    const QDate today = todayOf(clock);
    for (const Account& account : m_servers.accounts()) {
        const AccountPlan plan = planFor(account.kind);
        VendorState& vendor = m_servers.state(account.kind);
        SignedInAccount signedIn{account, randomSecret("access-"), randomSecret("refresh-")};
        signedIn.account.name = plan.name.toString();
        vendor.tokens.access.insert(signedIn.accessToken, plan.scope.toString());
        vendor.tokens.refresh.insert(signedIn.refreshToken, plan.scope.toString());
        for (const WatchPlan& watch : plan.watches) {
            SampleProject& project = vendor.projects[signedIn.watches.size()];
            project.name = watch.name.toString();
            dateAround(today, project);
            signedIn.watches << WatchedProject{{project.id, project.name}, watch.types, Every{watch.interval}};
        }
        m_accounts << signedIn;
    }

    // So that the last of the first day's revisions bears today's date, and each later one that of its own day.
    SampleRecord& sheet = firstSheet(m_servers.state(AccountKind::Procore));
    sheet.daysBetweenIssues = 1;
    sheet.firstIssuedOn = today.addDays(1 - revisionAt(23h));
}

void WatchedVendors::reviseSheet()
{
    SampleRecord& sheet = firstSheet(m_servers.state(AccountKind::Procore));
    const int version = revisionAt(m_clock.uptime() - m_openedAt);
    if (sheet.version == version)
        return;
    sheet.version = sheet.files.first().version = version;
    sheet.updatedAt = toDateTime(m_clock.now());
}

} // namespace pulldesk::demo
