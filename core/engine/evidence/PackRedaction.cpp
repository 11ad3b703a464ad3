#include "core/engine/evidence/PackRedaction.h"

#include "core/domain/Text.h"
#include "core/engine/evidence/Tables.h"
#include "core/http/Redactor.h"
#include "core/http/SignedLinks.h"

namespace pulldesk {
namespace {

QString withoutEchoOf(const QUrl& link, const QString& text)
{
    Redactor redactor;
    redactor.hideTrackedLink(link);
    return redactor.text(withRedactedLinks(text));
}

void redactDocument(Document& document)
{
    document.url = redactedLink(document.url);
    for (QString* text : freeTextsOf(document))
        *text = withRedactedLinks(*text);
}

} // namespace

Pack redactedPack(Pack pack)
{
    for (DocumentRow& row : pack.documents)
        redactDocument(row.document);
    for (Gap& gap : pack.gaps) {
        gap.detail = withoutEchoOf(gap.document.url, gap.detail);
        if (gap.dismissal)
            gap.dismissal->note = withoutEchoOf(gap.document.url, gap.dismissal->note);
        redactDocument(gap.document);
    }
    return pack;
}

Table redactedTable(Table table)
{
    table.title = withRedactedLinks(table.title);
    const qsizetype linkColumn = indexOfColumn(table, u"url"_s);
    const QList<qsizetype> echoColumns{indexOfColumn(table, u"message"_s), indexOfColumn(table, u"original_name"_s)};
    for (QList<Value>& row : table.rows) {
        const QUrl link(std::get<QString>(row.at(linkColumn)));
        for (qsizetype column = 0; column < row.size(); ++column) {
            if (auto* text = std::get_if<QString>(&row[column]))
                *text = echoColumns.contains(column) ? withoutEchoOf(link, *text) : withRedactedLinks(*text);
        }
        row[linkColumn] = toText(redactedLink(link));
    }
    return table;
}

QString redactedPath(const Document& document, const QString& path)
{
    // A number that the link repeats is no signature, and a file must not lose it.
    const QString ownWords =
        withRedactedLinks(QStringList{document.project, document.number, document.title}.join(u' '));
    Redactor redactor;
    redactor.hideTrackedLink(document.url, ownWords);
    return redactor.text(path);
}

} // namespace pulldesk
