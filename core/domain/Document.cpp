#include "core/domain/Document.h"

#include "core/domain/Text.h"

namespace pulldesk {

QString DocumentDetails::name() const
{
    if (!title.isEmpty())
        return (number + u' ' + title).trimmed();
    const QString fileName = singleLine(url.fileName());
    return (number + u' ' + (fileName.isEmpty() ? url.host() : fileName)).trimmed();
}

} // namespace pulldesk
