#include "tests/engine/ModelSources.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk::test {
namespace {

// The vendor speaks as much of Bluebeam's API as one project of plain files needs.
constexpr const char* listPath = "/publicapi/v1/projects/1/files";

bool isLarge(const Site& site, const QByteArray& path)
{
    return site.content(path).size() >= ModelSources::largeSize;
}

bool mayBeSegment(const Site& site, const demo::Request& request)
{
    return isLarge(site, request.path()) && !request.headers.value("Range").isEmpty();
}

} // namespace

ModelSources::ModelSources(EngineFixture& rig, const Options& options)
    : m_clock(rig.clock)
    , m_options(options)
    , m_vendor(rig.clock)
{
    for (Site* site : {&rig.site, &rig.otherSite, &m_vendor})
        site->setFault([this, site](const demo::Request& request) { return answer(*site, request); });
    // Namesakes, so that they contend for names in the archive.
    for (int i = 0; i < linkCount; ++i)
        documents << Published{i < 4 ? &rig.site : &rig.otherSite,
                               '/' + QByteArray::number(i) + (i % 2 == 0 ? "/plan.pdf" : "/detail.pdf")};
    for (int i = 1; i <= vendorFileCount; ++i)
        documents << Published{&m_vendor, '/' + QByteArray::number(i), true};
}

Account ModelSources::vendorAccount() const
{
    qputenv("MODEL_VENDOR_TOKEN", "token-of-the-model");
    return {.name = u"vendor"_s,
            .kind = AccountKind::Bluebeam,
            .baseUrl = m_vendor.url(),
            .authUrl = m_vendor.url(),
            .tokenEnv = u"MODEL_VENDOR_TOKEN"_s};
}

void ModelSources::publish(Published& document, const QByteArray& content)
{
    if (!document.versions.endsWith(content))
        document.versions << content;
    if (document.isAtVendor) {
        m_vendor.put(document.path + '/' + QByteArray::number(document.versions.size()), content);
        writeList();
        if (!m_options.pinsVersions)
            writeLinks();
    } else {
        document.site->put(document.path, content);
    }
    // No instant has two versions.
    m_clock.advance(1ms);
}

void ModelSources::replace(Published& document, const QByteArray& content)
{
    document.versions << content;
    document.site->put(document.path, content);
}

void ModelSources::release()
{
    m_stall = Stall::None;
    for (const Published& document : std::as_const(documents))
        document.site->releaseStalled();
}

void ModelSources::writeList()
{
    QJsonArray rows;
    for (const Published& file : documents.mid(linkCount)) {
        rows << QJsonObject{{u"Id"_s, file.path.mid(1).toInt()},
                            {u"Name"_s, u"sheet.pdf"_s},
                            {u"Path"_s, u"/"_s},
                            {u"RevisionID"_s, file.versions.size()}};
    }
    m_vendor.put(listPath, QJsonDocument({{u"ProjectFiles"_s, rows}, {u"TotalCount"_s, rows.size()}}).toJson());
}

void ModelSources::writeLinks()
{
    for (const Published& file : documents.mid(linkCount)) {
        const QUrl link = m_vendor.url(file.path + '/' + QByteArray::number(file.versions.size()));
        m_vendor.put(listPath + file.path, QJsonDocument(QJsonObject{{u"DownloadUrl"_s, link.toString()}}).toJson());
    }
}

void ModelSources::whileCutOff(const std::function<void()>& action)
{
    const QList<NamedWait> heard = m_waits;
    m_isCutOff = true;
    action();
    m_isCutOff = false;
    m_waits = heard;
}

demo::Reply ModelSources::answer(Site& site, const demo::Request& request)
{
    checkWaits(site, request.path());
    demo::Reply reply = fault(site, request).value_or(site.serve(request));
    remember(site, request, reply);
    m_segmentsServed += hasStalled() && reply.status == 206 && mayBeSegment(site, request) ? 1 : 0;
    if (m_stall == Stall::Next && reply.body.size() >= largeSize && !reply.cutAfter) {
        m_stall = Stall::Now;
        reply.cutAfter = stallsAfter;
        reply.stall = true;
    }
    return reply;
}

void ModelSources::remember(const Site& site, const demo::Request& request, const demo::Reply& reply)
{
    for (Published& document : documents)
        document.rangesOfLargeFile += document.path == request.path() && mayBeSegment(site, request) ? 1 : 0;
    if (reply.raw || (reply.status != 200 && reply.status != 206 && reply.status != 304))
        return;
    const bool isWholeList = request.path() == listPath && reply.body == site.content(listPath) && !reply.cutAfter;
    if (isWholeList)
        writeLinks();
    for (Published& document : documents) {
        if (document.isAtVendor && isWholeList) {
            document.answers << Published::Answer{m_clock.now(), document.versions.last(), true, !m_isCutOff,
                                                  document.versions.size() - 1};
        } else if (document.site == &site && document.path == request.path()) {
            const bool isGenuine = reply.status == 304 || !reply.headers.value("ETag").isEmpty();
            document.answers << Published::Answer{m_clock.now(), isGenuine ? site.content(document.path) : reply.body,
                                                  isGenuine, !m_isCutOff};
        }
    }
}

std::optional<demo::Reply> ModelSources::fault(Site& site, const demo::Request& request)
{
    if (siteDown == &site)
        return demo::Reply{502};
    const std::array<quint32, 3> seeds{m_options.seed, qChecksum(request.path()), quint32(request.nth)};
    QRandomGenerator dice(seeds.data(), seeds.size());
    if (dice.bounded(100) >= faultPercent)
        return std::nullopt;

    const auto namingAWait = [&](int status, const QByteArray& path) {
        const std::chrono::seconds length(1 + dice.bounded(120));
        m_waits << NamedWait{&site, path, m_clock.uptime(), m_clock.uptime() + length};
        return retryAfter(status, length);
    };
    demo::Reply cut = site.serve(request);
    cut.cutAfter = cut.body.size() / 2;
    const int kind = dice.bounded(10);
    // A segment may be closed before its reply is read, and a reply that it refuses is no answer for the document.
    if (mayBeSegment(site, request) && (kind == 4 || kind == 6 || (kind < 3 && !m_isCutOff)))
        return cut;
    switch (kind) {
    case 0:
        return namingAWait(429, {});
    case 1:
        return namingAWait(503, {});
    case 2:
        return namingAWait(500, request.path());
    case 3:
        return demo::Reply{403};
    case 4:
        return demo::Reply{.body = "<html><body>Please sign in</body></html>"};
    case 5:
        return demo::Reply{.raw = ""};
    case 6:
        return demo::Reply{.body = site.content(request.path()).left(400)};
    case 7:
        return demo::Reply{504};
    default:
        return cut;
    }
}

void ModelSources::checkWaits(const Site& site, const QByteArray& path)
{
    const Duration now = m_clock.uptime();
    for (const NamedWait& wait : std::as_const(m_waits)) {
        const bool applies = wait.site == &site && (wait.path.isEmpty() || wait.path == path);
        const bool mayHaveCrossed =
            now == wait.from && (wait.path.isEmpty() || isLarge(site, path)) && m_options.isAskedInParallel;
        QVERIFY2(!applies || mayHaveCrossed || now >= wait.until, path + " was asked for inside a vendor's wait");
    }
}

} // namespace pulldesk::test
