#include "core/archive/restamp/PdfFile.h"

#include "core/archive/restamp/PdfEncoding.h"
#include "core/archive/restamp/PdfIndex.h"

#include <algorithm>

namespace pulldesk::restamp {

PdfFile::PdfFile(QByteArrayView bytes, Budget& budget)
    : m_bytes(bytes)
    , m_budget(budget)
    , m_scanner(budget)
{
    checkPdfIndex(bytes, m_scanner, budget);
    m_pdf.setSuppressWarnings(true);
    m_pdf.setAttemptRecovery(false);
    m_pdf.processMemoryFile("", bytes.data(), std::size_t(bytes.size()));
    requireUndamaged();

    std::map<qint64, int> objectsByOffset;
    std::set<int> objectStreams;
    for (const auto& [id, entry] : m_pdf.getXRefTable()) {
        const bool isInStream = entry.getType() == 2;
        // macOS lists objects that it never wrote at offset 0.
        if (!isInStream && entry.getOffset() == 0)
            continue;
        require(m_generations.emplace(id.getObj(), id.getGen()).second);
        if (isInStream)
            objectStreams.insert(entry.getObjStreamNumber());
        else
            require(objectsByOffset.emplace(entry.getOffset(), id.getObj()).second);
    }
    scanObjects(objectsByOffset);
    for (const int number : objectStreams)
        scanObjectStream(number);
    checkPageTree();
}

void PdfFile::scanObjects(const std::map<qint64, int>& objectsByOffset)
{
    std::set<qint64> plainObjects;
    std::set<qint64> lengths;
    for (auto object = objectsByOffset.begin(); object != objectsByOffset.end(); ++object) {
        const auto [start, number] = *object;
        const qint64 end = std::next(object) == objectsByOffset.end() ? m_bytes.size() : std::next(object)->first;
        require(start > 0 && start < end && end <= m_bytes.size());
        const QByteArrayView bytes = m_bytes.sliced(start, end - start);
        const PdfOutline outline = m_scanner.scanObject(bytes);
        if (!outline.streamStart) {
            plainObjects.insert(number);
            continue;
        }
        m_streams[number] = {bytes.sliced(*outline.streamStart), outline.refersOnlyUnder({"/Length", "/Extends"})};
        for (const PdfOutline::Reference& reference : outline.references) {
            if (reference.key == "/Length")
                lengths.insert(reference.object);
        }
    }
    // libqpdf looks a stream's length up by recursion, which a chain of streams would carry past the end of the stack.
    require(std::ranges::includes(plainObjects, lengths));
}

void PdfFile::scanObjectStream(int number)
{
    require(m_streams.contains(number) && m_streams.at(number).isSelfContained);
    QPDFObjectHandle stream = m_pdf.getObjectByID(number, 0);
    require(stream.isStream());
    QPDFObjectHandle dictionary = stream.getDict();
    QPDFObjectHandle count = dictionary.getKey("/N");
    QPDFObjectHandle first = dictionary.getKey("/First");
    const auto encoding = PdfEncoding::of(dictionary);
    require(encoding && count.isInteger() && first.isInteger());
    m_scanner.scanObjectStream(encoding->decode(packedData(stream), limits::pdfSyntaxBytes, m_budget),
                               count.getIntValue(), first.getIntValue());
}

// A PDF is full of rightful cycles, such as from a page to its parent. One among the kids is damage.
void PdfFile::checkPageTree()
{
    QPDFObjectHandle catalog = trailer().getKey("/Root");
    require(catalog.isDictionary());
    std::vector<QPDFObjectHandle> nodes{catalog.getKey("/Pages")};
    std::set<int> seen;
    while (!nodes.empty()) {
        QPDFObjectHandle node = nodes.back();
        nodes.pop_back();
        require(node.isIndirect() && node.isDictionary() && seen.insert(node.getObjectID()).second);
        if (QPDFObjectHandle kids = node.getKey("/Kids"); kids.isArray())
            std::ranges::copy(kids.getArrayAsVector(), std::back_inserter(nodes));
        require(qint64(nodes.size()) <= limits::pdfObjects);
        requireUndamaged();
        m_budget.checkTime();
    }
}

QByteArrayView PdfFile::packedData(QPDFObjectHandle stream) const
{
    const QByteArrayView room = m_streams.at(stream.getObjectID()).room;
    QPDFObjectHandle length = stream.getDict().getKey("/Length");
    require(length.isInteger() && length.getIntValue() >= 0 && length.getIntValue() <= room.size());
    return room.first(length.getIntValue());
}

void PdfFile::requirePresent(const QPDFObjectHandle& value) const
{
    const QPDFObjGen id = value.getObjGen();
    const auto found = m_generations.find(id.getObj());
    require(id.getObj() == 0 || (found != m_generations.end() && found->second == id.getGen()));
}

} // namespace pulldesk::restamp
