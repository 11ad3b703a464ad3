// A second program on the same data folder.
//
//   OtherProcess token DATA_DIR SECRET_KEY TOKEN_URL REJECTED    prints "asking", and later the token or the failure
//   OtherProcess write DATA_DIR PREFIX COUNT                     saves PREFIX0, PREFIX1... and prints "written"

#include "core/accounts/Futures.h"
#include "core/accounts/TokenSource.h"
#include "tests/support/LoopbackGate.h"

#include <QTimer>

#include <iostream>

using namespace pulldesk;

namespace {

void say(const QString& line)
{
    std::cout << line.toStdString() << '\n' << std::flush;
}

int printToken(const QString& dataDir, const QStringList& arguments)
{
    SystemClock clock;
    TokenSource source({.grant = Grant::Code, .secretKey = arguments.value(0)}, {.tokenUrl = QUrl(arguments.value(1))},
                       {clock,
                        makeSecretStore(SecretStorage::File, dataDir),
                        {QNetworkProxy::NoProxy},
                        dataDir + "/locks"_L1,
                        std::make_shared<test::LoopbackGate>()});
    source.request(arguments.value(2).toUtf8(), &source, [](const TokenResult& token) {
        say(token ? QString::fromUtf8(*token) : token.error().failure.message);
        QCoreApplication::quit();
    });
    QTimer::singleShot(0, &source, [] { say(u"asking"_s); });
    return QCoreApplication::exec();
}

int writeEntries(const QString& dataDir, const QStringList& arguments)
{
    const auto store = makeSecretStore(SecretStorage::File, dataDir);
    for (int i = 0; i < arguments.value(1).toInt(); ++i) {
        const QString name = arguments.value(0) + QString::number(i);
        if (const auto written = store->write(name, name.toUtf8()).result(); !written) {
            say(written.error().message);
            return 1;
        }
    }
    say(u"written"_s);
    return 0;
}

} // namespace

int main(int argc, char** argv)
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const auto run = arguments.value(1) == "token"_L1 ? printToken : writeEntries;
    return run(arguments.value(2), arguments.mid(3));
}
