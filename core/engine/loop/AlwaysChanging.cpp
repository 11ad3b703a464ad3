#include "core/engine/loop/AlwaysChanging.h"

namespace pulldesk {
namespace {

constexpr int downloadsInARow = 4;
constexpr qsizetype mostNamed = 5;

} // namespace

void noteIfAlwaysChanging(LoopContext& context, const Document& document)
{
    Stores& stores = context.stores;
    if (std::ranges::count(stores.attempts.history(document.id, downloadsInARow), Outcome::Stored, &Attempt::outcome)
            < downloadsInARow
        || !stores.documents.markAlwaysChanging(document.id, context.now()))
        return;

    // The notice that stands already is about others, who must stay in it.
    const QList<Notice> notices = stores.notices.all(context.now());
    const auto unread = std::ranges::find(notices, NoticeKind::AlwaysChanging, &Notice::kind);
    const Instant since = unread == notices.end() ? context.now() : std::min(unread->since, context.now());
    const QList<Document> documents = stores.documents.alwaysChangingSince(since);
    QStringList names;
    for (const Document& each : documents.mid(0, mostNamed))
        names << each.name();
    if (documents.size() > mostNamed)
        names << Tr::tr("and %L1 more").arg(documents.size() - mostNamed);
    stores.notices.raise({NoticeKind::AlwaysChanging,
                          Tr::tr("The file changes at every download, so each check stores another revision: %1. If "
                                 "its server only stamps each copy, check it less often.")
                              .arg(names.join(u", ")),
                          since});
}

} // namespace pulldesk
