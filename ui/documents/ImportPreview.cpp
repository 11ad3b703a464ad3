#include "ui/documents/ImportPreview.h"

#include "core/domain/Text.h"
#include "ui/common/Choices.h"

#include <map>

namespace pulldesk::ui {
namespace {

constexpr qsizetype newRowsPreviewed = 200;
// Two signed links would fill the table.
constexpr qsizetype longestChangeWrapped = 300;

QString notesOn(const Register& source, const ImportReport& report)
{
    QStringList ignored;
    QStringList notes;
    for (const SheetReading& sheet : source.sheets) {
        if (sheet.used)
            ignored += sheet.ignoredColumns;
        else if (source.sheets.size() > 1)
            notes << Tr::tr("Sheet \"%1\" is not read. %2").arg(sheet.name, sheet.whyNot);
    }
    ignored.removeDuplicates();
    if (!ignored.isEmpty())
        notes.prepend(Tr::tr("Ignored columns: %1.").arg(ignored.join(u", ")));
    notes = source.remarks + report.remarks + notes;
    for (QString& note : notes)
        note = singleLine(note);
    return notes.join(u'\n');
}

template<typename AnyRow>
void addLine(QList<CellRow>& rows, const AnyRow& row, const CellView& verdict, const QString& detail,
             Qt::TextElideMode elide = Qt::ElideRight)
{
    const QString place =
        row.sheet.isEmpty() ? QString::number(row.row) : u"%1, %2"_s.arg(singleLine(row.sheet)).arg(row.row);
    rows << CellRow{rows.size(),
                    {{.text = place, .tone = Tone::Muted, .elide = Qt::ElideMiddle},
                     {.text = singleLine(row.number), .elide = Qt::ElideMiddle},
                     {singleLine(row.title)},
                     verdict,
                     {.text = singleLine(detail), .elide = elide}}};
}

/// "What changes: Project in 1 row, Revision in 12 rows".
QString describeChanges(const QList<RowChange>& changes)
{
    std::map<Subject, qint64> counts;
    for (const RowChange& each : changes)
        ++counts[each.change.subject];
    QStringList parts;
    for (const auto& [subject, count] : counts)
        parts << Tr::tr("%1 in %2").arg(displayName(subject), counted(count, Tr::tr("%1 row"), Tr::tr("%1 rows")));
    return Tr::tr("What changes: %1").arg(parts.join(u", "));
}

QString describeNew(const Document& document)
{
    QStringList parts{projectName(document.project), displayName(document.type),
                      describeLabel(document.facts.edition.label), formatDate(document.facts.edition.issuedOn),
                      toText(document.url)};
    parts.removeAll(QString());
    return parts.join(u" · ");
}

} // namespace

QList<ColumnSpec> ImportPreview::columns()
{
    return {{Tr::tr("Row"), 9},
            {Tr::tr("Number"), 14},
            {Tr::tr("Title"), 24},
            {Tr::tr("Outcome"), 13},
            {Tr::tr("Details"), 60}};
}

QList<CellRow> ImportPreview::linesOf(const QList<RowToCheck>& toCheck)
{
    QList<CellRow> lines;
    for (const RowToCheck& each : toCheck) {
        const char* icon = each.kind == RowToCheck::Kind::Skipped ? "warning" : "help";
        addLine(lines, each.row, {each.outcome(), {}, icon, Tone::Warning}, each.row.reason, Qt::ElideNone);
    }
    return lines;
}

ImportPreview ImportPreview::of(const Reading& reading, const ImportReport& report)
{
    const Register& source = reading.content;
    ImportPreview preview{source.sheets, reading.choices, source.question, notesOn(source, report)};
    preview.canImport = report.added + report.known > 0;
    preview.summary = Tr::tr("%L1 to add · %L2 known, of which %L3 to update · %L4 skipped")
                          .arg(report.added)
                          .arg(report.known)
                          .arg(report.updated)
                          .arg(report.skipped.size());
    if (report.added > newRowsPreviewed)
        preview.summary += Tr::tr(" · of the new ones, the first %1 are shown").arg(newRowsPreviewed);

    if (!report.changes.isEmpty())
        preview.summary += u'\n' + describeChanges(report.changes);

    preview.rows = linesOf(rowsToCheck(source, report));
    for (const RowChange& each : report.changes) {
        const QString change = each.change.describe();
        addLine(preview.rows, source.rows[each.row], {Tr::tr("Changed"), {}, "edit", Tone::Accent}, change,
                change.size() > longestChangeWrapped ? Qt::ElideMiddle : Qt::ElideNone);
    }
    for (const AddedRow& added : report.addedRows.mid(0, newRowsPreviewed)) {
        const Document& document = report.documents[added.document];
        addLine(preview.rows, source.rows[added.row],
                document.url.isEmpty() ? CellView{Tr::tr("Expected"), {}, "later", Tone::Muted}
                                       : CellView{Tr::tr("New"), {}, "add", Tone::Good},
                describeNew(document));
    }
    return preview;
}

} // namespace pulldesk::ui
