#include "core/engine/alerts/StatusPage.h"

#include "core/archive/ArchiveClaim.h"
#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/engine/alerts/Messages.h"
#include "core/store/Stores.h"

#include <QDir>
#include <QSaveFile>
#include <QSysInfo>

namespace pulldesk {
namespace {

constexpr auto statusPageName = "status.html"_L1;

constexpr auto statusPageHead = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<style>
body { font: 15px/1.45 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
table { border-collapse: collapse; width: 100% }
th, td { text-align: left; vertical-align: top; padding: .35em 1em .35em 0; border-bottom: 1px solid #ccc }
</style>
)"_L1;

/// All text enters the page here.
QString element(QLatin1StringView tag, const QString& text)
{
    return u"<%1>%2</%1>"_s.arg(tag, publicText(text).toHtmlEscaped());
}

QString tableRow(QLatin1StringView tag, const QStringList& cells)
{
    QString html = u"<tr>"_s;
    for (const QString& cell : cells)
        html += element(tag, cell);
    return html + "</tr>\n"_L1;
}

QString pageSection(const QString& title, const QStringList& headings, const QList<QStringList>& rows)
{
    QString html = element("h2"_L1, title) + u'\n';
    if (rows.isEmpty())
        return html + element("p"_L1, Tr::tr("None.")) + u'\n';
    html += "<table>\n"_L1 + tableRow("th"_L1, headings);
    for (const QStringList& row : rows)
        html += tableRow("td"_L1, row);
    return html + "</table>\n"_L1;
}

QString pageTime(std::optional<Instant> time, const QTimeZone& zone)
{
    return time ? formatMinute(*time, zone) : QString();
}

QString projectsSection(const QList<Coverage>& coverage, const QTimeZone& zone)
{
    QMap<QString, Coverage> projects;
    for (const Coverage& cell : coverage)
        projects[cell.project].add(cell);

    const QLocale locale;
    QList<QStringList> rows;
    for (auto project = projects.cbegin(); project != projects.cend(); ++project) {
        const QString gaps = locale.toString(project->gaps());
        const bool mayLackMore = project->listing && isGap(*project->listing);
        qint64 others = 0;
        for (const Health health : allOf<Health>())
            others += isGap(health) || health >= Health::Removed ? 0 : project->count(health);
        rows << QStringList{project.key().isEmpty() ? Tr::tr("No project") : project.key(),
                            locale.toString(project->count(Health::Current)),
                            mayLackMore ? Tr::tr("%1, and a vendor's list is not up to date").arg(gaps) : gaps,
                            locale.toString(others), pageTime(project->checkedAt, zone)};
    }
    return pageSection(Tr::tr("Projects"),
                       {Tr::tr("Project"), Tr::tr("Current"), Tr::tr("Gaps"), Tr::tr("Others"), Tr::tr("Oldest check")},
                       rows)
           + element("p"_L1, Tr::tr("A gap is a document that is wanted, and may be missing here or out of date. The "
                                    "others were supplied by hand, or are no longer listed or pulled."));
}

QString holdsSection(const QList<Hold>& holds, const QTimeZone& zone)
{
    QList<QStringList> rows;
    for (const Hold& hold : holds)
        rows << QStringList{hold.reason, pageTime(hold.since, zone)};
    return pageSection(Tr::tr("On hold"), {Tr::tr("Reason"), Tr::tr("Since")}, rows);
}

QString deadLettersSection(const QList<DeadLetterGroup>& causes)
{
    QList<QStringList> rows;
    for (const DeadLetterGroup& group : causes)
        rows << QStringList{causeOf(group).title, QLocale().toString(group.count)};
    return pageSection(Tr::tr("Open dead letters"), {Tr::tr("Cause"), Tr::tr("Documents")}, rows);
}

QString statusHtml(const StatusPage& page, Stores& stores)
{
    const QString title = Tr::tr("Status of this archive");
    const QString zone = page.zone.displayName(toDateTime(page.now), QTimeZone::OffsetName);
    const QString written = Tr::tr("Written %1 (%2) by Pulldesk on %3.")
                                .arg(pageTime(page.now, page.zone), zone, QSysInfo::machineHostName());
    const QString freshness =
        page.isLast
            ? Tr::tr("Pulldesk then stopped. Nothing has been checked since, so the archive may be out of date.")
            : Tr::tr("While it runs, it rewrites this page at least once an hour. If that time is older, it has "
                     "stopped or cannot reach this folder, and the archive may be out of date.");
    const QStringList parts{
        statusPageHead + element("title"_L1, title),
        u"</head>\n<body>"_s,
        element("h1"_L1, title),
        "<p>"_L1 + element("strong"_L1, written) + "</p>"_L1,
        element("p"_L1, freshness),
        projectsSection(stores.documentView.coverage(stores.documentView.cohorts(page.now)), page.zone),
        holdsSection(stores.activity.status(page.now).holds, page.zone),
        deadLettersSection(stores.deadLetterView.groups({}, page.now).value(Grouping::Cause)),
        u"</body>\n</html>\n"_s};
    return parts.join(u'\n');
}

} // namespace

QString StatusPage::pathIn(const ArchiveFolder& archive)
{
    return archive.workingPath(statusPageName);
}

Result<void> StatusPage::write() const
{
    const QString path = pathIn(archive);
    QString html;
    try {
        Stores stores(folder.database());
        // A new data folder knows nothing of what the archive holds.
        if (stores.documentView.isEmpty())
            return {};
        html = statusHtml(*this, stores);
    } catch (const StoreError& error) {
        return Error{error.message()};
    }
    if (!archive.checkIsThere() || !ArchiveClaim(archive, folder.path()).checkFree())
        return {};

    // What a kill has left of earlier writes.
    QDir working(archive.workingPath());
    for (const QString& name : working.entryList({statusPageName + u".??????"_s}, QDir::Files))
        working.remove(name);
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(html.toUtf8()) < 0 || !file.commit())
        return Error{file.errorString()};
    return {};
}

} // namespace pulldesk
