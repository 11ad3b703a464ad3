#pragma once

#include "core/registers/Limits.h"
#include "core/registers/NumberFormat.h"

#include <QHash>
#include <QStringList>

namespace pulldesk {

class XmlReader;
class ZipArchive;

struct CellStyle
{
    NumberFormat format;
    bool struck = false;
};

/// What the sheets of a workbook share.
struct XlsxContext
{
    CellBudget budget;
    QStringList strings;
    QList<CellStyle> styles;
    DateSystem dates = DateSystem::From1900;
};

/// `links` are the targets of the sheet's relationships, by id.
Result<Sheet> readXlsxSheet(ZipArchive& archive, const QString& part, const QHash<QString, QString>& links,
                            XlsxContext& context);

bool isXmlTrue(const QString& flag);

/// Reads the <si> or <is> that has just started: its runs joined, without their pronunciation guides.
QString readRichText(XmlReader& xml);

} // namespace pulldesk
