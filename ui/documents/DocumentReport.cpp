#include "ui/documents/DocumentReport.h"

#include "core/schedule/ScheduleText.h"
#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

QString describeSource(RevisionSource source)
{
    switch (source) {
    case RevisionSource::Pulled:
        return {};
    case RevisionSource::Accepted:
        return Tr::tr("Accepted by a person, after the content check refused it");
    case RevisionSource::ByHand:
        return Tr::tr("Fetched by hand");
    }
    Q_UNREACHABLE();
}

/// The latest revision is called current only if its document is.
QString describeRevision(const Revision& revision, Health health)
{
    const QString text = !revision.current           ? Tr::tr("Revision %1, superseded")
                         : health == Health::Current ? Tr::tr("Revision %1, current")
                                                     : Tr::tr("Revision %1, the latest stored");
    return text.arg(revision.sequence);
}

} // namespace

QUrl fileOf(const DocumentDetail& detail, const Revision& revision)
{
    return QUrl::fromLocalFile(ArchiveFolder(detail.archiveRoot).absolute(revision.path));
}

Report describeDocument(const DocumentDetail& detail)
{
    const Document& document = detail.row.document;
    Report report;
    report.title(document.name(), projectName(document.project) + u" · "_s + displayName(document.type));
    report.paragraph(displayName(detail.row.health), toneOf(detail.row.health));
    if (!detail.row.reason.isEmpty())
        report.paragraph(detail.row.reason);
    if (const auto& hold = detail.row.hold)
        report.paragraph(Tr::tr("On hold: %1").arg(hold->reason), Tone::Warning);
    report.fact(Tr::tr("Schedule"),
                document.listing ? Tr::tr("With its project") : describeSchedule(document.schedule));
    report.fact(Tr::tr("Account"), detail.row.account);
    report.fact(Tr::tr("URL"), toText(document.url));
    if (!document.webPage.isEmpty())
        report.link(Tr::tr("Open the record at the vendor"), document.webPage);

    report.heading(Tr::tr("Revisions"));
    if (detail.revisions.isEmpty())
        report.paragraph(Tr::tr("No file has been stored yet."), Tone::Muted);
    for (auto revision = detail.revisions.crbegin(); revision != detail.revisions.crend(); ++revision) {
        report.entry(revision->current ? toneOf(detail.row.health) : Tone::Muted,
                     describeRevision(*revision, detail.row.health),
                     {describeTimeInFull(revision->storedAt),
                      describeSize(revision->size) + u" · SHA-256 "_s + revision->sha256.left(8) + u'…',
                      describeSource(revision->source)});
        report.link(revision->path.section(u'/', -1), fileOf(detail, *revision));
    }
    if (!detail.attempts.isEmpty()) {
        report.heading(Tr::tr("Attempts"));
        report.attempts(detail.attempts);
    }
    return report;
}

} // namespace pulldesk::ui
