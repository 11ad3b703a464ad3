#pragma once

#include "core/archive/restamp/Budget.h"

#include <QByteArray>
#include <QList>

#include <optional>

class QPDFObjectHandle;

namespace pulldesk::restamp {

/// How the data of a PDF stream is packed. It is unpacked here, as libqpdf sets no bound on the result.
class PdfEncoding
{
public:
    /// From a stream's dictionary. None unless every filter is Flate, with or without PNG predictors, or ASCII85.
    static std::optional<PdfEncoding> of(QPDFObjectHandle dictionary);

    /// Doubts data that is damaged, or that unpacks to more than `mostBytes`.
    QByteArray decode(QByteArrayView data, qint64 mostBytes, Budget& budget) const;

    friend bool operator==(const PdfEncoding&, const PdfEncoding&) = default;

private:
    struct Filter
    {
        bool isFlate = false;
        qint64 rowBytes = 0; ///< 0 without a predictor.
        qint64 pixelBytes = 0;

        friend bool operator==(const Filter&, const Filter&) = default;
    };

    static std::optional<Filter> filterOf(QPDFObjectHandle name, QPDFObjectHandle parameters);

    QList<Filter> m_filters;
};

} // namespace pulldesk::restamp
