#include "ui/logs/RecordReport.h"

#include "ui/common/Choices.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

Report describeRecord(const RecordDetail& record)
{
    const RecordEntry& entry = record.entry;
    Report report;
    report.title(entry.name(), projectName(entry.project) + u" · "_s + displayName(entry.type));
    if (!entry.listed)
        report.paragraph(explain(Standing::Unlisted), Tone::Muted);
    if (!entry.caveat.isEmpty())
        report.paragraph(entry.caveat, Tone::Warning);
    report.fact(Tr::tr("Status"), entry.facts.status);
    report.fact(Tr::tr("Account"), entry.account);
    report.fact(displayName(Field::RevisionLabel), entry.facts.edition.label);
    report.fact(displayName(Field::DueOn), formatDate(entry.facts.dueOn));
    report.fact(displayName(Field::BallInCourt), entry.facts.ballInCourt);
    report.fact(displayName(Field::Discipline), entry.facts.discipline);
    report.fact(displayName(Field::Category), entry.facts.category);
    report.fact(Tr::tr("Last check"), entry.checkedAt ? describeTimeInFull(*entry.checkedAt) : QString());
    if (!entry.webPage.isEmpty())
        report.link(openAtVendorText(record.files.value(0).vendor), entry.webPage);

    report.heading(Tr::tr("Files"));
    if (record.files.isEmpty())
        report.paragraph(Tr::tr("The vendor lists no file for it."), Tone::Muted);
    for (const DocumentRow& row : record.files) {
        report.entry(toneOf(row.health), row.document.title.isEmpty() ? row.document.name() : row.document.title,
                     {displayName(row.health), row.reason});
        if (const auto& revision = row.revision)
            report.link(revision->path.section(u'/', -1),
                        QUrl::fromLocalFile(ArchiveFolder(record.archiveRoot).absolute(revision->path)));
    }
    return report;
}

} // namespace pulldesk::ui
