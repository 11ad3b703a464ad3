#pragma once

#include "app/demo/server/LoopbackServer.h"
#include "core/domain/Clock.h"

#include <QHash>

namespace pulldesk::test {

/// A host on loopback that serves files correctly, unless it is told otherwise, and remembers what it was asked.
class Site
{
public:
    using Fault = std::function<std::optional<demo::Reply>(const demo::Request&)>;

    explicit Site(const Clock& clock);

    QUrl url(const QByteArray& path = {}) const { return m_server.url(QString::fromLatin1(path)); }

    /// Each call gives the file a new ETag, whether its bytes change or not.
    void put(const QByteArray& path, const QByteArray& content);
    void remove(const QByteArray& path) { m_files.remove(path); }
    QByteArray content(const QByteArray& path) const { return m_files.value(path).content; }
    /// What the site would answer without a script or a fault.
    demo::Reply serve(const demo::Request& request) const;

    /// The next requests for `path` get these replies.
    void script(const QByteArray& path, const QList<demo::Reply>& replies) { m_scripts[path] << replies; }
    /// Asked about every request that has no script.
    void setFault(Fault fault) { m_fault = std::move(fault); }
    /// Answers `status` for every path that starts with `prefix`, until heal().
    void failWith(int status, const QByteArray& prefix = "/");
    /// Sends half of each such file, and the rest on heal().
    void stall(const QByteArray& prefix = "/");
    void heal();
    /// Lets the stalled replies go on, and keeps the fault.
    void releaseStalled() { m_server.releaseStalled(); }

    const QList<demo::Request>& requests() const { return m_requests; }
    /// When `path` was asked for.
    QList<Instant> times(const QByteArray& path) const { return m_times.value(path); }
    qsizetype count(const QByteArray& path) const { return times(path).size(); }

private:
    struct File
    {
        QByteArray content;
        QByteArray etag;
    };

    demo::Reply answer(const demo::Request& request);

    const Clock& m_clock;
    QHash<QByteArray, File> m_files;
    int m_lastEtag = 0;
    QHash<QByteArray, QList<demo::Reply>> m_scripts;
    Fault m_fault;
    QList<demo::Request> m_requests;
    QHash<QByteArray, QList<Instant>> m_times;
    demo::LoopbackServer m_server;
};

/// A PDF that differs from that of any other label.
QByteArray pdf(const QByteArray& label, qsizetype minimumSize = 0);
/// It only begins and ends as a PDF does. No stretch of it is like that of another seed.
QByteArray noisyPdf(quint32 seed, qsizetype size);
demo::Reply retryAfter(int status, std::chrono::seconds wait);

} // namespace pulldesk::test
