// The least that a Qt program can do for the transfers benchmark: six requests at a time, each file hashed and
// written, and one flush at the end. It has no database, no checks and no working files.
//
// Usage: pulldesk-bare-qt URL-LIST FOLDER AUTHORITY

#include "core/archive/Hasher.h"

#include <QCoreApplication>
#include <QDir>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QTextStream>

#include <unistd.h>

namespace {

constexpr int connections = 6;

class Downloads : public QObject
{
public:
    Downloads(QList<QByteArray> urls, const QDir& folder, const QString& authority)
        : m_urls(std::move(urls))
        , m_folder(folder)
    {
        m_tls.setCaCertificates(QSslCertificate::fromPath(authority));
        for (int i = 0; i < connections; ++i)
            startNext();
    }

private:
    void startNext()
    {
        if (m_urls.isEmpty())
            return;
        QNetworkRequest request(QUrl::fromEncoded(m_urls.takeFirst()));
        request.setSslConfiguration(m_tls);
        QNetworkReply* reply = m_manager.get(request);
        ++m_running;
        auto* file = new QFile(m_folder.filePath(request.url().fileName()), reply);
        if (!file->open(QIODevice::WriteOnly | QIODevice::Unbuffered))
            qFatal("%s", qPrintable(file->errorString()));

        const auto hasher = std::make_shared<pulldesk::Hasher>();
        connect(reply, &QNetworkReply::readyRead, this, [reply, file, hasher] {
            const QByteArray bytes = reply->readAll();
            hasher->add(bytes);
            file->write(bytes);
        });
        connect(reply, &QNetworkReply::finished, this, [this, reply, hasher] {
            m_out << hasher->digest().toHex() << '\n';
            reply->deleteLater();
            startNext();
            if (--m_running == 0)
                QCoreApplication::quit();
        });
    }

    QList<QByteArray> m_urls;
    QDir m_folder;
    QSslConfiguration m_tls;
    QNetworkAccessManager m_manager;
    QTextStream m_out{stdout};
    int m_running = 0;
};

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    QFile list(arguments.value(1));
    if (arguments.size() != 4 || !list.open(QIODevice::ReadOnly))
        qFatal("Usage: pulldesk-bare-qt URL-LIST FOLDER AUTHORITY");

    Downloads downloads(list.readAll().trimmed().split('\n'), QDir(arguments[2]), arguments[3]);
    const int status = QCoreApplication::exec();
    ::sync();
    return status;
}
