#pragma once

#include "core/archive/restamp/PdfScanner.h"
#include "core/archive/restamp/Qpdf.h"

#include <map>
#include <set>

namespace pulldesk::restamp {

/// A PDF that libqpdf reads without repairs. libqpdf bounds neither its memory nor its recursion, so each part is
/// scanned before libqpdf is let at it.
class PdfFile
{
public:
    /// `bytes` must outlive this.
    PdfFile(QByteArrayView bytes, Budget& budget);

    QPDFObjectHandle trailer() { return m_pdf.getTrailer(); }
    /// As it is in the file.
    QByteArrayView packedData(QPDFObjectHandle stream) const;

    /// Doubts a reference to an object that the index lacks, which another reader might find.
    void requirePresent(const QPDFObjectHandle& value) const;
    /// Objects are read when they are first used, so damage shows late.
    void requireUndamaged() const { require(!m_pdf.anyWarnings()); }

private:
    struct StreamPlace
    {
        QByteArrayView room; ///< From its data to the next object.
        bool isSelfContained = false;
    };

    void scanObjects(const std::map<qint64, int>& objectsByOffset);
    void scanObjectStream(int number);
    void checkPageTree();

    QByteArrayView m_bytes;
    Budget& m_budget;
    PdfScanner m_scanner;
    QPDF m_pdf;
    std::map<int, int> m_generations; ///< Of each object that is present.
    std::map<int, StreamPlace> m_streams;
};

} // namespace pulldesk::restamp
