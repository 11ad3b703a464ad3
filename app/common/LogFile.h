#pragma once

#include <QMutex>
#include <QString>

namespace pulldesk {

/// While it lives, Qt's log messages go to a file that rotates, without control codes or the signatures of links.
/// Several processes may share the file, but a process has one LogFile at a time.
class LogFile
{
public:
    static constexpr qint64 largestFile = qint64(2) * 1024 * 1024;
    static constexpr int filesKept = 5;

    explicit LogFile(QString path);
    ~LogFile();
    Q_DISABLE_COPY_MOVE(LogFile)

private:
    static void handle(QtMsgType type, const QMessageLogContext& context, const QString& message);
    bool hasRoomFor(const QByteArray& line) const;
    void rotate() const;
    void append(const QByteArray& line) const;

    QString m_path;
};

} // namespace pulldesk
