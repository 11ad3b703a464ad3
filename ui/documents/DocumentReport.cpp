#include "ui/documents/DocumentReport.h"

#include "core/engine/evidence/Tables.h"
#include "core/schedule/ScheduleText.h"
#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

/// The latest revision is called current only if its document is.
QString describeRevision(const Revision& revision, Health health)
{
    const QString text = !revision.current           ? Tr::tr("%1, superseded")
                         : health == Health::Current ? Tr::tr("%1, current")
                                                     : Tr::tr("%1, the latest stored");
    return text.arg(displayName(revision));
}

/// The latest action first, each with its changes.
void addChanges(Report& report, DocumentId document, const QList<HistoryEntry>& entries)
{
    constexpr int mostActions = 20;
    if (!entries.isEmpty())
        report.heading(Tr::tr("Changes"));
    qsizetype end = entries.size();
    for (int shown = 0; end > 0 && shown < mostActions; ++shown) {
        const Action& action = entries[end - 1].action;
        QStringList lines;
        for (; end > 0 && entries[end - 1].action.id == action.id; --end) {
            const Change& change = entries[end - 1].change;
            if (change.document == document)
                lines.prepend(change.describe());
            else if (action.kind != ActionKind::Merge)
                lines.prepend(Tr::tr("Document %1, before the merge: %2")
                                  .arg(QString::number(change.document.value().value), change.describe()));
        }
        lines.prepend(describeTimeInFull(action.at) + (action.actor.isEmpty() ? QString() : u" · "_s + action.actor));
        report.entry(Tone::Muted, action.summary, lines);
    }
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
    if (!detail.row.finding.isEmpty())
        report.paragraph(Tr::tr("Open finding: %1").arg(detail.row.finding), Tone::Warning);
    const IssuerFacts& facts = document.facts;
    report.fact(displayName(Field::RevisionLabel), facts.edition.label);
    report.fact(displayName(Field::IssuedOn), formatDate(facts.edition.issuedOn));
    report.fact(displayName(Field::IssuerStatus), facts.status);
    report.fact(displayName(Field::DueOn), formatDate(facts.dueOn));
    report.fact(displayName(Field::BallInCourt), facts.ballInCourt);
    report.fact(displayName(Field::Discipline), facts.discipline);
    report.fact(displayName(Field::Category), facts.category);
    report.fact(Tr::tr("Source"), sourceOf(detail.row));
    report.fact(Tr::tr("Pulldesk ID"), QString::number(document.id.value));
    report.fact(Tr::tr("Schedule"),
                document.listing ? Tr::tr("With its project") : describeSchedule(document.schedule));
    report.fact(Tr::tr("Account"), detail.row.account);
    report.fact(Tr::tr("URL"), toText(document.url));
    if (!document.webPage.isEmpty())
        report.link(openAtVendorText(detail.row.vendor), document.webPage);

    report.heading(Tr::tr("Revisions"));
    if (detail.revisions.isEmpty())
        report.paragraph(Tr::tr("No file has been stored yet. If you have one, drop it on the document's row."),
                         Tone::Muted);
    for (auto revision = detail.revisions.crbegin(); revision != detail.revisions.crend(); ++revision) {
        report.entry(
            revision->current ? toneOf(detail.row.health) : Tone::Muted, describeRevision(*revision, detail.row.health),
            {revision->edition.issuedOn.isValid() ? Tr::tr("Issued %1").arg(formatDate(revision->edition.issuedOn))
                                                  : QString(),
             (revision->backfilled ? Tr::tr("Pulled as history %1") : Tr::tr("Received %1"))
                 .arg(describeTimeInFull(revision->storedAt)),
             describeSize(revision->size) + u" · SHA-256 "_s + revision->sha256.left(8) + u'…',
             revision->source == RevisionSource::Pulled ? QString() : describeSource(revision->source)});
        report.link(revision->path.section(u'/', -1), fileOf(detail, *revision));
    }
    addChanges(report, document.id, detail.changes);
    if (!detail.attempts.isEmpty()) {
        report.heading(Tr::tr("Attempts"));
        report.attempts(detail.attempts);
    }
    return report;
}

} // namespace pulldesk::ui
