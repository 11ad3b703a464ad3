#include "tests/registers/Samples.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"

#include <zip.h>

namespace pulldesk::samples {
namespace {

const QByteArray officeNamespace = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

QByteArray element(const QByteArray& name, const QByteArray& content)
{
    return "<" + name + " xmlns='http://schemas.openxmlformats.org/spreadsheetml/2006/main' xmlns:r='" + officeNamespace
           + "'>" + content + "</" + name + ">";
}

QByteArray relationship(const QByteArray& id, const QByteArray& kind, const QByteArray& target)
{
    return "<Relationship Id='" + id + "' Type='" + officeNamespace + "/" + kind + "' Target='" + target + "'/>";
}

QByteArray readAndClose(zip_source_t* source)
{
    zip_stat_t status;
    zip_source_stat(source, &status);
    QByteArray bytes(qsizetype(status.size), Qt::Uninitialized);
    zip_source_open(source);
    zip_source_read(source, bytes.data(), status.size);
    zip_source_free(source);
    return bytes;
}

} // namespace

Parts workbookParts(const QList<SheetXml>& sheets, const QByteArray& sharedStrings)
{
    Parts parts;
    QByteArray entries;
    QByteArray related =
        relationship("t", "sharedStrings", "strings.xml") + relationship("s", "styles", "/xl/styles.xml");
    for (qsizetype index = 0; index < sheets.size(); ++index) {
        const SheetXml& sheet = sheets.at(index);
        const QByteArray id = "sheet" + QByteArray::number(index + 1);
        entries += "<sheet name='" + sheet.name + "' state='" + sheet.state + "' r:id='" + id + "'/>";
        related += relationship(id, "worksheet", "worksheets/" + id + ".xml");
        parts["xl/worksheets/" + id + ".xml"] = element("worksheet", sheet.content);
        parts["xl/worksheets/_rels/" + id + ".xml.rels"] =
            element("Relationships", relationship("web", "hyperlink", "https://h.test/linked.pdf")
                                         + relationship("disk", "hyperlink", "file:///C:/a.pdf")
                                         + relationship("relative", "hyperlink", "Plans\\A 1.pdf"));
    }
    parts["_rels/.rels"] = element("Relationships", relationship("w", "officeDocument", "xl/workbook.xml"));
    parts["xl/workbook.xml"] = element("workbook", "<sheets>" + entries + "</sheets>");
    parts["xl/_rels/workbook.xml.rels"] = element("Relationships", related);
    parts["xl/strings.xml"] = element("sst", sharedStrings);
    parts["xl/styles.xml"] =
        element("styleSheet", "<numFmts><numFmt numFmtId='164' formatCode='000'/></numFmts>"
                              "<fonts><font><strike val='0'/></font><font><b/><strike/></font></fonts>"
                              "<cellStyleXfs><xf numFmtId='9'/></cellStyleXfs>"
                              "<cellXfs><xf numFmtId='0'><alignment/></xf><xf numFmtId='164'/>"
                              "<xf numFmtId='2'/><xf numFmtId='14'/><xf fontId='1'/></cellXfs>");
    return parts;
}

QByteArray grid(const QByteArray& lines)
{
    QByteArray xml;
    for (const QByteArray& line : lines.split('\n')) {
        xml += "<row>";
        for (const QByteArray& cell : line.split('|')) {
            const QByteArrayList parts = cell.split('>');
            const QByteArray formula =
                parts.size() > 1 ? "<f>HYPERLINK(\"https://h.test/" + parts.last() + "\")</f>" : ""_ba;
            xml += "<c t='str'>" + formula + "<v>" + parts.first() + "</v></c>";
        }
        xml += "</row>";
    }
    return "<sheetData>" + xml + "</sheetData>";
}

QByteArray zipped(const Parts& parts)
{
    zip_source_t* buffer = zip_source_buffer_create(nullptr, 0, 0, nullptr);
    zip_t* archive = zip_open_from_source(buffer, ZIP_TRUNCATE, nullptr);
    zip_source_keep(buffer);
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        zip_source_t* content = zip_source_buffer(archive, part->constData(), zip_uint64_t(part->size()), 0);
        const zip_int64_t index = zip_file_add(archive, part.key().constData(), content, 0);
        zip_set_file_compression(archive, zip_uint64_t(index), ZIP_CM_STORE, 0);
    }
    zip_close(archive);
    return readAndClose(buffer);
}

QByteArray unzipped(const QByteArray& archive, const char* part)
{
    zip_source_t* buffer = zip_source_buffer_create(archive.constData(), zip_uint64_t(archive.size()), 0, nullptr);
    zip_t* opened = zip_open_from_source(buffer, ZIP_RDONLY, nullptr);
    QByteArray bytes;
    if (zip_stat_t status; zip_stat(opened, part, 0, &status) == 0) {
        bytes.resize(qsizetype(status.size));
        zip_file_t* file = zip_fopen(opened, part, 0);
        zip_fread(file, bytes.data(), status.size);
        zip_fclose(file);
    }
    zip_discard(opened);
    return bytes;
}

Register registerIn(const QByteArray& file, const ReadingChoices& choices)
{
    const auto sheets = readWorkbookBytes(file);
    const auto result = sheets ? readRegister(*sheets, choices) : sheets.error();
    return result ? *result : Register{.question = "refused: "_L1 + result.error().message};
}

QStringList imported(const QByteArray& file, const ReadingChoices& choices)
{
    const Register result = registerIn(file, choices);
    if (!result.question.isEmpty())
        return {result.sheets.isEmpty() ? result.question : "asked: "_L1 + result.question};
    QStringList lines;
    for (const RegisterRow& row : result.rows) {
        const QString type = row.type ? QString::fromLatin1(keysOf(*row.type).at(std::size_t(*row.type))) : QString();
        QStringList fields{QString::number(row.row), toText(row.url), type, row.project, row.number, row.title};
        if (!row.account.isEmpty() || !row.schedule.isEmpty())
            fields << row.account << row.schedule;
        lines.append(fields.join(u'|'));
    }
    for (const SkippedRow& row : result.skipped)
        lines.append(u"%1 skipped: %2"_s.arg(row.row).arg(row.reason));
    return lines;
}

} // namespace pulldesk::samples
