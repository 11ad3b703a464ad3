#include "core/domain/Openness.h"

#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {

bool ClosedStatuses::contains(const QString& status) const
{
    // After a code such as "A - " or "1. ". "Approved as noted" is closed, and "Not approved" is not.
    static const QRegularExpression closed(
        uR"(\A(?:\w\d?\s*[-.:)]\s*)?(?:closed|void|approved|accepted|rejected|declined|paid|complete|cancell?ed|)"
        uR"(withdrawn|superseded|executed|resolved|no exception|no charge)(?!.*(?:resubmit|pending)))"_s);
    const QString folded = status.toCaseFolded();
    return chosen.value(folded, folded.contains(closed));
}

} // namespace pulldesk
