#include "tests/core/RestampSamples.h"
#include "app/demo/server/LittleEndian.h"
#include "core/archive/restamp/Qpdf.h"

#include <QtEndian>

#include <zlib.h>

namespace pulldesk::test {
namespace {

using demo::littleEndian;

QByteArray numbered(qsizetype number, const QByteArray& value)
{
    return QByteArray::number(number) + " 0 obj\n" + value + "\nendobj\n";
}

QByteArray tableEntry(qsizetype offset)
{
    return QByteArray::number(offset).rightJustified(10, '0') + " 00000 n \n";
}

QByteArray streamEntry(char type, qsizetype place, int index)
{
    const quint32 fields[] = {qToBigEndian(quint32(place)), qToBigEndian(quint32(index))};
    return type + QByteArray(reinterpret_cast<const char*>(fields), sizeof(fields));
}

QByteArray ending(qsizetype indexOffset)
{
    return "startxref\n" + QByteArray::number(indexOffset) + "\n%%EOF\n";
}

} // namespace

QByteArray deflated(const QByteArray& data)
{
    return qCompress(data, 1).sliced(sizeof(quint32));
}

QByteArray pdfStream(const QByteArray& data, const QByteArray& members)
{
    return "<<" + members + "/Length " + QByteArray::number(data.size()) + ">>stream\n" + data + "\nendstream";
}

QByteArray pdfOf(const QByteArrayList& objects, const QByteArray& trailerMembers)
{
    const QByteArray size = QByteArray::number(objects.size() + 1);
    QByteArray pdf = "%PDF-1.7\n";
    QByteArray table = "xref\n0 " + size + "\n0000000000 65535 f \n";
    for (qsizetype i = 0; i < objects.size(); ++i) {
        table += tableEntry(pdf.size());
        pdf += numbered(i + 1, objects[i]);
    }
    return pdf + table + "trailer<</Size " + size + "/Root 1 0 R" + trailerMembers + ">>\n" + ending(pdf.size());
}

QByteArray pdfOfObjectStream(int count, const QByteArray& header, const QByteArray& values,
                             const QByteArray& indexPadding)
{
    QByteArray pdf = "%PDF-1.7\n";
    QByteArray index = streamEntry(0, 0, 0);
    for (int i = 0; i < count; ++i)
        index += streamEntry(2, count + 1, i);
    index += streamEntry(1, pdf.size(), 0);
    pdf += numbered(count + 1, pdfStream(deflated(header + values), "/Type/ObjStm/Filter/FlateDecode/N "
                                                                        + QByteArray::number(count) + "/First "
                                                                        + QByteArray::number(header.size())));
    index += streamEntry(1, pdf.size(), 0) + indexPadding;
    const QByteArray members =
        "/Type/XRef/Filter/FlateDecode/W[1 4 4]/Root 1 0 R/Size " + QByteArray::number(count + 3);
    return pdf + numbered(count + 2, pdfStream(deflated(index), members)) + ending(pdf.size());
}

QByteArray updated(const QByteArray& pdf, int number, const QByteArray& value, const QByteArray& trailerMembers)
{
    const QByteArray body = pdf + numbered(number, value);
    return body + "xref\n" + QByteArray::number(number) + " 1\n" + tableEntry(pdf.size()) + "trailer<</Root 1 0 R/Prev "
           + QByteArray::number(pdf.lastIndexOf("\nxref") + 1) + trailerMembers + ">>\n" + ending(body.size());
}

QByteArray rewritten(const QByteArray& pdf, const std::function<void(QPDFWriter&)>& configure)
{
    QPDF document;
    document.processMemoryFile("sample", pdf.constData(), std::size_t(pdf.size()));
    QPDFWriter writer(document);
    writer.setOutputMemory();
    configure(writer);
    writer.write();
    const auto buffer = writer.getBufferSharedPointer();
    return {reinterpret_cast<const char*>(buffer->getBuffer()), qsizetype(buffer->getSize())};
}

QByteArray zipOf(const QList<SampleEntry>& entries, const ZipStyle& style)
{
    constexpr quint16 version = 20;
    constexpr quint16 madeOnUnix = 0x0300 + version;
    constexpr quint16 date = 0x5C21;
    QByteArray files;
    QByteArray directory;
    for (const SampleEntry& entry : entries) {
        const bool compresses = style.compresses && !entry.data.isEmpty();
        // A ZIP has deflate without zlib's header and checksum.
        const QByteArray packed = compresses ? deflated(entry.data).sliced(2).chopped(4) : entry.data;
        const auto size = quint32(entry.data.size());
        const auto crc = quint32(crc32(0, reinterpret_cast<const Bytef*>(entry.data.constData()), size));
        const QByteArray header = littleEndian(
            version, entry.flags, quint16(compresses ? Z_DEFLATED : 0), style.time, date, crc, quint32(packed.size()),
            entry.statedSize > 0 ? entry.statedSize : size, quint16(entry.name.size()), quint16(0));
        directory += "PK\1\2" + littleEndian(madeOnUnix) + header
                     + littleEndian(quint16(0), quint32(0), entry.attributes, quint32(files.size())) + entry.name;
        files += "PK\3\4" + header + entry.name + packed;
    }
    const auto count = quint16(entries.size());
    return files + directory + "PK\5\6"
           + littleEndian(quint32(0), count, count, quint32(directory.size()), quint32(files.size()),
                          quint16(style.comment.size()))
           + style.comment;
}

} // namespace pulldesk::test
