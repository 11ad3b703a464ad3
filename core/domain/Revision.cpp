#include "core/domain/Revision.h"

#include "core/domain/Text.h"

namespace pulldesk {

QString displayName(const Revision& revision)
{
    const QString& label = revision.edition.label;
    return label.isEmpty() ? Tr::tr("Version %1").arg(revision.sequence) : describeLabel(label);
}

} // namespace pulldesk
