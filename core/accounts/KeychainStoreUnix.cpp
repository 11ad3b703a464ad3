#include "core/accounts/KeychainStore.h"

#include "core/accounts/Futures.h"

#include <QFileInfo>

#include <qt6keychain/keychain.h>

namespace pulldesk {
namespace {

/// Asked for a session bus that is not there, D-Bus would try to launch one, which can hang.
bool keychainCouldExist()
{
#ifndef Q_OS_DARWIN
    if (const QByteArray address = qgetenv("DBUS_SESSION_BUS_ADDRESS"); !address.isEmpty())
        return !address.startsWith("autolaunch:");
    const QString runtimeDir = qEnvironmentVariable("XDG_RUNTIME_DIR");
    return !runtimeDir.isEmpty() && QFileInfo::exists(runtimeDir + "/bus"_L1);
#else
    return true;
#endif
}

QString wayOut()
{
    return Tr::tr("keep secrets in an owner-only file: choose that in Settings, under Limits and secrets, or run "
                  "`config secret-store file`");
}

Error noKeychain()
{
    return {Tr::tr("There is no keychain here. You can %1.").arg(wayOut())};
}

Error keychainError(const QKeychain::Job& job)
{
    if (job.error() == QKeychain::NoBackendAvailable || job.error() == QKeychain::NotImplemented)
        return noKeychain();
    if (job.error() == QKeychain::AccessDeniedByUser)
        return {Tr::tr("Access to the keychain was denied. Unlock it and try again.")};
    // A missing Secret Service has no error code of its own.
    return {Tr::tr("The keychain could not be used (%1). If it is locked, unlock it. If there is none here, %2.")
                .arg(singleLine(job.errorString()), wayOut())};
}

Result<QByteArray> jobOutcome(const QKeychain::ReadPasswordJob& job)
{
    if (job.error() == QKeychain::EntryNotFound)
        return QByteArray();
    if (job.error() != QKeychain::NoError)
        return keychainError(job);
    return job.binaryData();
}

Result<void> jobOutcome(const QKeychain::WritePasswordJob& job)
{
    if (job.error() != QKeychain::NoError)
        return keychainError(job);
    return {};
}

Result<void> jobOutcome(const QKeychain::DeletePasswordJob& job)
{
    if (job.error() != QKeychain::NoError && job.error() != QKeychain::EntryNotFound)
        return keychainError(job);
    return {};
}

/// QtKeychain keeps one unguarded queue of jobs, and libsecret answers on the main loop: all jobs run there.
template<typename Job>
auto runOnMainThread(const QString& name, const std::function<void(Job&)>& prepare = {})
{
    using Outcome = decltype(jobOutcome(std::declval<Job>()));
    if (!keychainCouldExist())
        return finishedFuture<Outcome>(noKeychain());

    const auto promise = startPromise<Outcome>();
    const auto start = [name, prepare, promise] {
        auto* job = new Job(u"Pulldesk"_s); // deletes itself
        job->setInsecureFallback(false);
        job->setKey(name);
        if (prepare)
            prepare(*job);
        QObject::connect(job, &Job::finished, job, [job, promise] { fulfil(*promise, jobOutcome(*job)); });
        job->start();
    };
    QMetaObject::invokeMethod(QCoreApplication::instance(), start, Qt::QueuedConnection);
    return promise->future();
}

} // namespace

QFuture<Result<QByteArray>> KeychainStore::read(const QString& name)
{
    return runOnMainThread<QKeychain::ReadPasswordJob>(name);
}

QFuture<Result<void>> KeychainStore::write(const QString& name, const QByteArray& secret)
{
    return runOnMainThread<QKeychain::WritePasswordJob>(name, [secret](auto& job) { job.setBinaryData(secret); });
}

QFuture<Result<void>> KeychainStore::remove(const QString& name)
{
    return runOnMainThread<QKeychain::DeletePasswordJob>(name);
}

} // namespace pulldesk
