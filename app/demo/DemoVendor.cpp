#include "app/demo/DemoVendor.h"

#include "app/demo/DemoSites.h"
#include "app/demo/RegisterFacts.h"
#include "app/demo/Timeline.h"

using namespace Qt::StringLiterals;

namespace pulldesk::demo {

DemoVendor::DemoVendor(const Clock& clock, QObject* parent)
    : QObject(parent)
{
    const QList<CatalogueEntry> entries = catalogue();
    auto* sites = new DemoSites(entries, clock);
    m_isListening = sites->isListening();
    for (const CatalogueEntry& entry : entries) {
        m_documents.append({.row = static_cast<int>(m_documents.size()) + 1,
                            .url = sites->url(entry),
                            .type = entry.type,
                            .project = entry.project,
                            .number = entry.number,
                            .title = entry.title,
                            .schedule = entry.schedule,
                            .facts = factsOf(entry, todayOf(clock))});
    }

    sites->moveToThread(&m_thread);
    connect(&m_thread, &QThread::finished, sites, &QObject::deleteLater);
    m_thread.setObjectName(u"demo vendor"_s);
    m_thread.start();
}

DemoVendor::~DemoVendor()
{
    m_thread.quit();
    m_thread.wait();
}

} // namespace pulldesk::demo
