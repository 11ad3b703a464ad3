#include "core/engine/evidence/PackTables.h"

#include "core/domain/Text.h"
#include "core/engine/evidence/Tables.h"

namespace pulldesk {
namespace {

FileOf fileInPack(const Pack& pack)
{
    return [&pack](const Revision& revision) -> Value {
        if (const QString path = pack.files.value(revision.id); !path.isEmpty())
            return FileLink{path};
        return Tr::tr("Not in this pack");
    };
}

Table withPackTitle(Table table, const Pack& pack)
{
    table.title = pack.project.isEmpty() ? table.name : Tr::tr("%1: %2").arg(pack.project, table.name);
    if (const auto& day = pack.options.asOf)
        table.title = Tr::tr("%1 as of %2").arg(table.title, formatDate(*day));
    return table;
}

void endHistoryAt(Instant time, Table& history)
{
    const auto isLater = [time](const Value& cell) {
        const auto* at = std::get_if<Instant>(&cell);
        return at != nullptr && *at > time;
    };
    const qsizetype at = indexOfColumn(history, u"at"_s);
    history.rows.removeIf([&](const QList<Value>& row) { return isLater(row.at(at)); });

    // Of a run of like attempts that went on after that time, only the start is known to lie before it.
    const qsizetype until = indexOfColumn(history, u"last_started_at"_s);
    const qsizetype count = indexOfColumn(history, u"count"_s);
    for (QList<Value>& row : history.rows) {
        if (isLater(row.at(until)))
            row[until] = row[count] = Value();
    }
}

} // namespace

Table packRegister(const Pack& pack)
{
    Table table = registerTable(pack.documents, Audience::People, fileInPack(pack));
    if (pack.pastTime) {
        const qsizetype status = indexOfColumn(table, u"status"_s);
        for (qsizetype row = 0; row < table.rows.size(); ++row) {
            const DocumentRow& held = pack.documents.at(row);
            table.rows[row][status] = !held.revision                        ? Tr::tr("Not received")
                                      : held.standing == Standing::Obsolete ? Tr::tr("Held; obsolete by now")
                                                                            : Tr::tr("Held");
        }
    }
    return withPackTitle(std::move(table), pack);
}

Table packHistory(const Queries& queries, const Pack& pack)
{
    // Gaps add the vendors' lists that failed.
    QList<DocumentId> ids = pack.revisions.keys();
    for (const Gap& gap : pack.gaps)
        ids << gap.document.id;
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());

    Table table = historyTable(queries, ids, pack.events, Audience::People, fileInPack(pack));
    if (pack.pastTime)
        endHistoryAt(*pack.pastTime, table);
    return withPackTitle(std::move(table), pack);
}

} // namespace pulldesk
