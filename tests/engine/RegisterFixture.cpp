#include "tests/engine/RegisterFixture.h"

#include "core/engine/evidence/Verify.h"

namespace pulldesk::test {

RegisterRow RegisterFixture::sheet(const QByteArray& number, const QByteArray& label, const QByteArray& extension)
{
    const QByteArray path = '/' + number + '_' + label + extension;
    if (site.content(path).isEmpty())
        site.put(path, extension == ".pdf" ? pdf(path) : "AC1032" + path);
    return {.url = label.isEmpty() ? QUrl() : site.url(path),
            .type = DocumentType::DrawingSet,
            .project = u"Tower"_s,
            .number = QString::fromUtf8(number),
            .title = u"Plan"_s,
            .facts = {.edition = {QString::fromUtf8(label)}}};
}

ImportReport RegisterFixture::importRows(const QList<RegisterRow>& rows)
{
    return must(desk.imports.importRegister({rows}, {}));
}

ImportReport RegisterFixture::take(const QList<RegisterRow>& rows)
{
    ImportReport report = importRows(rows);
    pullAll();
    return report;
}

void RegisterFixture::pullAll()
{
    must(desk.queue.pullEverything());
    runUntilIdle();
}

void RegisterFixture::supply(DocumentId id, const QByteArray& content, const QString& label)
{
    writeFile(scratchPath(u"mailed.pdf"_s), content);
    must(desk.files.supply(id, scratchPath(u"mailed.pdf"_s), {label}));
    runUntilIdle();
}

QStringList RegisterFixture::documents() const
{
    QStringList lines;
    for (const DocumentRow& each : queries.documentRows(queries.documentIds({})))
        lines << QStringList{each.document.number, each.document.facts.edition.label, keyOf(each.health)}
                     .join(u' ')
                     .simplified();
    return lines;
}

QString RegisterFixture::labels(DocumentId id) const
{
    QStringList all;
    for (const Revision& revision : queries.revisions(id))
        all << (revision.edition.label.isEmpty() ? u"-"_s : revision.edition.label);
    return all.join(u' ');
}

bool RegisterFixture::agrees()
{
    const VerifyReport report = must(verifyArchive(desk, {}));
    return report.faults.isEmpty() && report.checked == archiveFiles().size();
}

} // namespace pulldesk::test
