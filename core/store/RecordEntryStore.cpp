#include "core/store/RecordEntryStore.h"

#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"

namespace pulldesk {

void RecordEntryStore::save(DocumentId listing, const ListedRecord& record)
{
    if (record.entry.isEmpty())
        return;
    if (record.state == ListedRecord::State::Unchanged
        && m_db.query(u"UPDATE record_entries SET stands_under = ? WHERE listing_id = ? AND key = ?"_s, record.entry,
                      listing, record.key)
                   .changed()
               > 0)
        return;

    DocumentDetails said{.number = record.number, .title = record.title, .facts = record.facts};
    makeSingleLines(said);
    const IssuerFacts& facts = said.facts;
    const QString name = said.number + u' ' + said.title;
    static const QString sql = upsert(
        u"record_entries"_s, u"listing_id, key"_s,
        u"stands_under, number, title, sort_name, search_text, revision_label, issued_on, issuer_status, due_on, ball_in_court, discipline, category, web_page"_s);
    m_db.execute(sql, listing, record.key, record.entry, said.number, said.title, sortName(name.trimmed()),
                 QString(searchable(name + u'\n' + describeFacts(facts)) + squeezed(said.number, said.title)),
                 facts.edition.label, facts.edition.issuedOn, facts.status, facts.dueOn, facts.ballInCourt,
                 facts.discipline, facts.category, record.webPage);
}

} // namespace pulldesk
