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

void makeSingleLines(DocumentDetails& details)
{
    for (QString* text : freeTextsOf(details))
        *text = singleLine(*text);
}

bool mayAgree(const QString& a, const QString& b)
{
    return a.isEmpty() || b.isEmpty() || a.compare(b, Qt::CaseInsensitive) == 0;
}

} // namespace pulldesk
