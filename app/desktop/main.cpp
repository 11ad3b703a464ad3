#include "app/common/EventLoops.h"
#include "app/desktop/Program.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QTextStream>

namespace pulldesk::desktop {
namespace {

/// The options, or the exit status if there is nothing more to do. It needs no display.
std::variant<Options, int> readOptions(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const QCommandLineOption dataDir(u"data-dir"_s, Tr::tr("The data folder (also PULLDESK_DATA_DIR)."), u"DIR"_s);
    const QCommandLineOption demo(u"demo"_s, Tr::tr("Open the demo, in a scratch folder or in an empty --data-dir."));
    const QCommandLineOption minimized(u"minimized"_s, Tr::tr("Start in the notification area."));
    const QCommandLineOption help({u"h"_s, u"help"_s}, Tr::tr("Show this help."));
    const QCommandLineOption version(u"version"_s, Tr::tr("Show the version."));
    QCommandLineParser parser;
    parser.setApplicationDescription(
        Tr::tr("Pulldesk keeps construction documents pulled. For scripts there is pulldesk-cli."));
    parser.addOptions({dataDir, demo, minimized, help, version});

    const QString problem =
        !parser.parse(QCoreApplication::arguments()) ? parser.errorText()
        : !parser.positionalArguments().isEmpty() ? Tr::tr("\"%1\" is not an option. Commands belong to pulldesk-cli.")
                                                        .arg(parser.positionalArguments().first())
        : parser.isSet(dataDir) && parser.value(dataDir).trimmed().isEmpty() ? Tr::tr("--data-dir is empty.")
                                                                             : QString();
    if (!problem.isEmpty()) {
        QTextStream(stderr) << problem << Qt::endl;
        return 2;
    }
    if (parser.isSet(help) || parser.isSet(version)) {
        QTextStream(stdout) << (parser.isSet(help) ? parser.helpText() : u"pulldesk " PULLDESK_VERSION "\n"_s);
        return 0;
    }
    return Options{parser.value(dataDir), parser.isSet(demo), parser.isSet(minimized)};
}

} // namespace
} // namespace pulldesk::desktop

int main(int argc, char* argv[])
{
    using namespace pulldesk::desktop;
    pulldesk::keepGlibToMainThread();
    QCoreApplication::setApplicationName(QStringLiteral("Pulldesk"));
    const auto options = readOptions(argc, argv);
    if (const int* status = std::get_if<int>(&options))
        return *status;

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName(QStringLiteral("org.pulldesk.Pulldesk"));
    QApplication::setWindowIcon(pulldesk::ui::applicationIcon());
    QApplication::setQuitOnLastWindowClosed(false);
    Program program(std::get<Options>(options));
    QObject::connect(&program, &Program::finished, &application, &QCoreApplication::exit, Qt::QueuedConnection);
    QObject::connect(&program, &Program::gaveUpStopping, &program, [] { std::_Exit(0); });
    program.start();
    const int status = QApplication::exec();
    if (pulldesk::Workers::isAnyJobRunning())
        std::_Exit(status);
    return status;
}
