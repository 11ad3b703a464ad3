#include "ui/shell/HelpPages.h"

#include "core/domain/Text.h"

#include <QFile>
#include <QRegularExpression>

namespace pulldesk::ui {

QUrl helpAddress(const QString& path)
{
    return QUrl("qrc:/manual/"_L1 + path);
}

QString readHelpPage(const QUrl& address)
{
    QFile file(u':' + address.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

QList<HelpPage> helpContents()
{
    static const QStringList forDevelopers{u"docs/architecture.md"_s, u"docs/contributing.md"_s,
                                           u"docs/performance.md"_s, u"docs/promises.md"_s};
    static const QRegularExpression entry(uR"(^\| \[([^\]]+)\]\((docs/[^)]+)\))"_s,
                                          QRegularExpression::MultilineOption);
    QList<HelpPage> pages;
    for (const QRegularExpressionMatch& match : entry.globalMatch(readHelpPage(helpAddress(u"README.md"_s)))) {
        if (!forDevelopers.contains(match.captured(2)))
            pages << HelpPage{match.captured(1), helpAddress(match.captured(2))};
    }
    return pages;
}

} // namespace pulldesk::ui
