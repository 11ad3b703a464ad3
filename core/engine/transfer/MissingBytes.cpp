#include "core/engine/transfer/MissingBytes.h"

namespace pulldesk {

MissingBytes::MissingBytes(qint64 first, qint64 total, const QList<ByteSpan>& islands)
    : m_spans{{first, total}}
    , m_total(total)
{
    for (const ByteSpan& island : islands)
        take(island);
}

QList<ByteSpan> MissingBytes::take(ByteSpan span)
{
    QList<ByteSpan> taken;
    QList<ByteSpan> left;
    for (const ByteSpan& missing : std::as_const(m_spans)) {
        const ByteSpan shared{std::max(missing.begin, span.begin), std::min(missing.end, span.end)};
        if (shared.size() <= 0) {
            left << missing;
            continue;
        }
        taken << shared;
        for (const ByteSpan rest : {ByteSpan{missing.begin, shared.begin}, ByteSpan{shared.end, missing.end}}) {
            if (rest.size() > 0)
                left << rest;
        }
    }
    m_spans = left;
    return taken;
}

qint64 MissingBytes::count() const
{
    qint64 bytes = 0;
    for (const ByteSpan& span : m_spans)
        bytes += span.size();
    return bytes;
}

ByteSpan MissingBytes::from(qint64 offset) const
{
    for (const ByteSpan& span : m_spans) {
        if (span.end > offset)
            return {std::max(span.begin, offset), span.end};
    }
    return {m_total, m_total};
}

} // namespace pulldesk
