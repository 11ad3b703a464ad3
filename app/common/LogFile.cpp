#include "app/common/LogFile.h"

#include "core/domain/Text.h"
#include "core/http/SignedLinks.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLockFile>

namespace pulldesk {
namespace {

// Qt's message handler is a plain function, so it can find its file only here.
struct LogTarget
{
    QRecursiveMutex mutex;
    const LogFile* file = nullptr;
    QtMessageHandler previous = nullptr;
};
Q_GLOBAL_STATIC(LogTarget, logTarget)

QLatin1StringView levelOf(QtMsgType type)
{
    switch (type) {
    case QtDebugMsg:
        return "DEBUG"_L1;
    case QtInfoMsg:
        return "INFO"_L1;
    case QtWarningMsg:
        return "WARNING"_L1;
    case QtCriticalMsg:
    case QtFatalMsg:
        return "ERROR"_L1;
    }
    Q_UNREACHABLE();
}

} // namespace

LogFile::LogFile(QString path)
    : m_path(std::move(path))
{
    const QMutexLocker lock(&logTarget->mutex);
    logTarget->file = this;
    logTarget->previous = qInstallMessageHandler(&LogFile::handle);
}

LogFile::~LogFile()
{
    const QMutexLocker lock(&logTarget->mutex);
    qInstallMessageHandler(logTarget->previous);
    logTarget->file = nullptr;
}

void LogFile::handle(QtMsgType type, const QMessageLogContext& context, const QString& message)
{
    const QString line =
        u"%1 %2 %3: %4\n"_s.arg(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs), levelOf(type),
                                QLatin1StringView(context.category), withRedactedLinks(singleLine(message)));
    const QMutexLocker lock(&logTarget->mutex);
    if (logTarget->file)
        logTarget->file->append(line.toUtf8());
    if (type == QtFatalMsg && logTarget->previous)
        logTarget->previous(type, context, message);
}

bool LogFile::hasRoomFor(const QByteArray& line) const
{
    return QFileInfo(m_path).size() + line.size() <= largestFile;
}

void LogFile::rotate() const
{
    const auto older = [this](int age) { return age == 0 ? m_path : m_path + u".%1"_s.arg(age); };
    QFile::remove(older(filesKept - 1));
    for (int age = filesKept - 1; age > 0; --age)
        QFile::rename(older(age - 1), older(age));
}

// The file is opened for each line, so that another process can rotate it, on Windows too.
void LogFile::append(const QByteArray& line) const
{
    if (!hasRoomFor(line)) {
        // Two programs that both rotated would throw away a file of the log too many.
        if (QLockFile lock(m_path + ".lock"_L1); lock.tryLock() && !hasRoomFor(line))
            rotate();
    }
    if (QFile file(m_path); file.open(QIODevice::Append | QIODevice::Text))
        file.write(line);
}

} // namespace pulldesk
