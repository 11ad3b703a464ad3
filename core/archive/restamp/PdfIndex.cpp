#include "core/archive/restamp/PdfIndex.h"

#include "core/archive/restamp/PdfEncoding.h"
#include "core/archive/restamp/Qpdf.h"

#include <QRegularExpression>

#include <algorithm>

using namespace Qt::StringLiterals;

namespace pulldesk::restamp {
namespace {

struct IndexSection
{
    QPDFObjectHandle trailer;
    qint64 entries = 0;
};

/// Anything after the end may be an update that was cut short.
qint64 lastSectionOffset(QByteArrayView file)
{
    constexpr qsizetype tailSize = 1024;
    const QRegularExpression ending(uR"(startxref\s+(\d{1,10})\s+%%EOF[\s\x00]*\z)"_s);
    const auto match = ending.match(QString::fromLatin1(file.last(std::min(file.size(), tailSize))));
    require(match.hasMatch());
    return match.captured(1).toLongLong();
}

qint64 numberAt(QPDFObjectHandle value)
{
    require(value.isInteger() && value.getIntValue() >= 0);
    return value.getIntValue();
}

QPDFObjectHandle parseTrailer(const PdfOutline& outline, QPDF& scratch)
{
    // libqpdf would follow any other reference before the objects have been checked.
    require(outline.refersOnlyUnder({"/Root", "/Info", "/ID"}));
    QPDFObjectHandle trailer = QPDFObjectHandle::parse(&scratch, outline.text.toByteArray().toStdString());
    require(trailer.isDictionary() && !trailer.hasKey("/Encrypt") && !scratch.anyWarnings());
    return trailer;
}

IndexSection readTableSection(QByteArrayView table, PdfScanner& scanner, QPDF& scratch)
{
    constexpr qint64 entrySize = 20;
    const auto isOfTable = [](char byte) { return QByteArrayView("0123456789 fn\r\n").contains(byte); };
    const QByteArrayView longest = table.first(std::min<qint64>(table.size(), limits::pdfSyntaxBytes));
    const qint64 size = std::ranges::find_if_not(longest, isOfTable) - longest.begin();
    const QByteArrayView keyword("trailer");
    require(table.sliced(size).startsWith(keyword));
    return {parseTrailer(scanner.scanValue(table.sliced(size + keyword.size())), scratch), size / entrySize};
}

IndexSection readStreamSection(QByteArrayView object, PdfScanner& scanner, QPDF& scratch, Budget& budget)
{
    const PdfOutline outline = scanner.scanObject(object);
    QPDFObjectHandle trailer = parseTrailer(outline, scratch);
    const auto encoding = PdfEncoding::of(trailer);
    const qint64 length = numberAt(trailer.getKey("/Length"));
    QPDFObjectHandle widths = trailer.getKey("/W");
    require(encoding && outline.streamStart && length <= object.size() - *outline.streamStart);
    require(widths.isArray() && widths.getArrayNItems() == 3);

    qint64 entrySize = 0;
    for (const QPDFObjectHandle& width : widths.getArrayAsVector()) {
        require(numberAt(width) <= qint64(sizeof(qint64)));
        entrySize += numberAt(width);
    }
    require(entrySize > 0);
    const QByteArray entries =
        encoding->decode(object.sliced(*outline.streamStart, length), limits::pdfSyntaxBytes, budget);
    return {trailer, entries.size() / entrySize};
}

} // namespace

void checkPdfIndex(QByteArrayView file, PdfScanner& scanner, Budget& budget)
{
    QPDF scratch;
    scratch.setSuppressWarnings(true);
    scratch.emptyPDF();

    const QByteArrayView keyword("xref");
    QList<qint64> offsets{lastSectionOffset(file)};
    qint64 entries = 0;
    // The limit also ends a chain that leads back into itself.
    for (qint64 sections = 0; !offsets.isEmpty(); ++sections) {
        const qint64 offset = offsets.takeLast();
        require(sections < limits::pdfIndexSections && offset < file.size());
        const QByteArrayView rest = file.sliced(offset);
        IndexSection section = rest.startsWith(keyword)
                                   ? readTableSection(rest.sliced(keyword.size()), scanner, scratch)
                                   : readStreamSection(rest, scanner, scratch, budget);
        entries += section.entries;
        require(entries <= limits::pdfObjects);
        for (const char* key : {"/Prev", "/XRefStm"}) {
            if (section.trailer.hasKey(key) && numberAt(section.trailer.getKey(key)) > 0)
                offsets << numberAt(section.trailer.getKey(key));
        }
    }
}

} // namespace pulldesk::restamp
