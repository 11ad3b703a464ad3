#pragma once

#include <QList>
#include <QUrl>

namespace pulldesk::ui {

struct HelpPage
{
    QString title;
    QUrl address;
};

/// `path` is relative to the project's root: "docs/triage.md".
QUrl helpAddress(const QString& path);
/// Its Markdown, from the program's resources; empty if there is no such page.
QString readHelpPage(const QUrl& address);
/// The pages that the README lists, but for the developers'. A link still opens those.
QList<HelpPage> helpContents();

} // namespace pulldesk::ui
