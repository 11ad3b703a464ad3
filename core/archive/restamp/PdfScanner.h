#pragma once

#include "core/archive/restamp/Budget.h"

#include <QByteArrayView>
#include <QList>

#include <optional>
#include <string>

namespace pulldesk::restamp {

/// The outline of one value in a PDF. Places count from the start of the bytes that were scanned.
struct PdfOutline
{
    struct Reference
    {
        std::string key; ///< That of the outermost dictionary under which it stands.
        qint64 object = 0;
    };

    QByteArrayView text;
    QList<Reference> references;
    std::optional<qint64> streamStart;

    bool refersOnlyUnder(std::initializer_list<std::string_view> keys) const;
};

/// Reads the syntax of one PDF without building its objects. It doubts all that is malformed, that does not end within
/// the bytes that it is given, or that is more than the limits allow.
class PdfScanner
{
public:
    explicit PdfScanner(Budget& budget)
        : m_budget(budget)
    {
    }

    /// The value that `bytes` begins with.
    PdfOutline scanValue(QByteArrayView bytes);
    /// From "7 0 obj" to "endobj" or "stream".
    PdfOutline scanObject(QByteArrayView bytes);
    /// The unpacked data of an object stream, with its /N and /First.
    void scanObjectStream(QByteArrayView data, qint64 count, qint64 first);

private:
    class Tokens;

    Budget& m_budget;
    qint64 m_tokensLeft = limits::pdfTokens;
    qint64 m_bytesLeft = limits::pdfSyntaxBytes;
};

} // namespace pulldesk::restamp
