#include "tests/support/Site.h"

#include "app/demo/server/SamplePdf.h"

#include <QRandomGenerator>

namespace pulldesk::test {

Site::Site(const Clock& clock)
    : m_clock(clock)
    , m_server([this](const demo::Request& request) { return answer(request); })
{
}

void Site::put(const QByteArray& path, const QByteArray& content)
{
    m_files.insert(path, {content, '"' + QByteArray::number(++m_lastEtag) + '"'});
}

demo::Reply Site::serve(const demo::Request& request) const
{
    const auto file = m_files.constFind(request.path());
    return file == m_files.cend() ? demo::Reply{404} : demo::serveFile(request, file->content, file->etag);
}

void Site::failWith(int status, const QByteArray& prefix)
{
    m_fault = [status, prefix](const demo::Request& request) {
        return request.path().startsWith(prefix) ? std::optional(demo::Reply{status}) : std::nullopt;
    };
}

void Site::stall(const QByteArray& prefix)
{
    m_fault = [this, prefix](const demo::Request& request) {
        demo::Reply reply = serve(request);
        if (request.path().startsWith(prefix)) {
            reply.cutAfter = reply.body.size() / 2;
            reply.stall = true;
        }
        return reply;
    };
}

void Site::heal()
{
    m_fault = {};
    m_server.releaseStalled();
}

demo::Reply Site::answer(const demo::Request& request)
{
    m_requests << request;
    m_times[request.path()] << m_clock.now();
    if (QList<demo::Reply>& script = m_scripts[request.path()]; !script.isEmpty())
        return script.takeFirst();
    const auto faulty = m_fault ? m_fault(request) : std::nullopt;
    return faulty ? *faulty : serve(request);
}

QByteArray pdf(const QByteArray& label, qsizetype minimumSize)
{
    return demo::samplePdf(QString::fromLatin1(label), {}, minimumSize);
}

QByteArray noisyPdf(quint32 seed, qsizetype size)
{
    QList<quint32> noise(size / qsizetype(sizeof(quint32)));
    QRandomGenerator(seed).fillRange(noise.data(), noise.size());
    const QByteArrayView bytes(reinterpret_cast<const char*>(noise.constData()),
                               noise.size() * qsizetype(sizeof(quint32)));
    return "%PDF-1.7\n"_ba.append(bytes).append("\nstartxref\n9\n%%EOF\n");
}

demo::Reply retryAfter(int status, std::chrono::seconds wait)
{
    demo::Reply reply{status};
    reply.headers.add("Retry-After", QByteArray::number(qint64(wait.count())));
    return reply;
}

} // namespace pulldesk::test
