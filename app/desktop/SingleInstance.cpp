#include "app/desktop/SingleInstance.h"

#include "core/domain/Text.h"

#include <QCryptographicHash>
#include <QDir>
#include <QLocalSocket>

#ifdef Q_OS_WIN
#include <windows.h>
#endif

namespace pulldesk::desktop {
namespace {

QString socketName(const DataFolder& folder)
{
    QDir().mkpath(folder.path());
    const QByteArray path = QDir(folder.path()).canonicalPath().toUtf8();
    return "pulldesk-"_L1
           + QString::fromLatin1(QCryptographicHash::hash(path, QCryptographicHash::Sha256).toHex().left(24));
}

} // namespace

SingleInstance::SingleInstance(const DataFolder& folder)
    : m_name(socketName(folder))
    , m_lockPath(folder.path() + "/window.lock"_L1)
{
    m_server.setSocketOptions(QLocalServer::UserAccessOption);
    connect(&m_server, &QLocalServer::newConnection, this, [this] {
        while (QLocalSocket* caller = m_server.nextPendingConnection())
            caller->deleteLater();
        emit called();
    });
}

bool SingleInstance::claim()
{
    auto lock = takeLock(m_lockPath);
    // A folder that cannot be written gets its own message when the database is opened.
    if (!lock)
        return lock.error().cause != LockRefusal::Cause::Taken;
    m_lock = std::move(*lock);
    QLocalServer::removeServer(m_name);
    m_server.listen(m_name);
    return true;
}

bool SingleInstance::callOther() const
{
#ifdef Q_OS_WIN
    AllowSetForegroundWindow(ASFW_ANY);
#endif
    QLocalSocket socket;
    socket.connectToServer(m_name);
    return socket.waitForConnected(2000);
}

} // namespace pulldesk::desktop
