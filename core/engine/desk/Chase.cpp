#include "core/engine/desk/Chase.h"

#include "core/domain/Cause.h"
#include "core/http/SignedLinks.h"

#include <map>

namespace pulldesk {
namespace {

/// A letter while its documents are gathered.
struct Draft
{
    Chase chase;
    QMap<QString, QStringList> linesByRequest;
    QList<std::optional<Instant>> chasedAt;
};

QString lineFor(Document document, QDate due = {})
{
    // Without a title, its name is the end of its link.
    document.url = redactedLink(document.url);
    const QString type = displayName(document.type);
    const bool needsType =
        document.type != DocumentType::Other && !document.name().startsWith(type, Qt::CaseInsensitive);
    const QString name = needsType ? u"%1 %2"_s.arg(type, document.name()) : document.name();
    QStringList parts{document.kind == DocumentKind::Listing ? Tr::tr("All %1").arg(folderName(document.type)) : name,
                      describeLabel(document.facts.edition.label),
                      due.isValid() ? Tr::tr("due %1").arg(formatDate(due)) : QString()};
    parts.removeAll(QString());
    return "- "_L1 + withRedactedLinks(parts.join(u", "));
}

std::optional<Instant> lastChaseOf(const Queries& queries, DocumentId document)
{
    std::optional<Instant> last;
    for (const HistoryEntry& entry : queries.changes(document)) {
        if (entry.action.kind == ActionKind::Chase)
            last = entry.action.at;
    }
    return last;
}

/// The party's own contact; or else, as for access and links, whoever runs the project; or else the only one.
QString fittingRole(const Project& project, const QString& party)
{
    const QStringList roles = project.contacts.keys();
    for (const QString& word : {party, u"admin"_s, u"document"_s}) {
        if (const QStringList fitting = roles.filter(word, Qt::CaseInsensitive); !word.isEmpty() && !fitting.isEmpty())
            return fitting.first();
    }
    return roles.size() == 1 ? roles.first() : QString();
}

Chase finished(const Queries& queries, const QString& project, const Draft& draft)
{
    Chase chase = draft.chase;
    chase.project = queries.project(project);
    chase.role = fittingRole(chase.project, chase.party);
    chase.chasedAt = std::ranges::min(draft.chasedAt);
    const QString what = chase.letters.isEmpty() ? counted(chase.size(), Tr::tr("%1 document outstanding"),
                                                           Tr::tr("%1 documents outstanding"))
                                                 : counted(chase.size(), Tr::tr("%1 document that we cannot get"),
                                                           Tr::tr("%1 documents that we cannot get"));
    chase.subject = project.isEmpty() ? what : u"%1: %2"_s.arg(project, what);
    QStringList paragraphs{Tr::tr("Hello,")};
    for (auto request = draft.linesByRequest.cbegin(); request != draft.linesByRequest.cend(); ++request)
        paragraphs << request.key() << request.value().join(u'\n');
    chase.body = (paragraphs << Tr::tr("Thank you.")).join(u"\n\n");
    return chase;
}

QList<Chase> draftFor(const Queries& queries, const QList<DeadLetterRow>& letters, const QList<DocumentRow>& expected)
{
    // By project, and then by party; dead letters have none.
    std::map<std::pair<QString, std::optional<QString>>, Draft> drafts;
    for (const DeadLetterRow& row : letters) {
        Draft& draft = drafts[{row.document.project, std::nullopt}];
        const QString request = row.letter.finding ? Tr::tr("We have a question about these. Please check them:")
                                                   : requestToSender(row.letter.failure);
        draft.chase.letters << row.letter.id;
        draft.linesByRequest[request.isEmpty() ? Tr::tr("We could not download these. Please send them another way:")
                                               : request]
            << lineFor(row.document);
        draft.chasedAt << row.chasedAt;
    }
    for (const DocumentRow& row : expected) {
        const IssuerFacts& facts = row.document.facts;
        Draft& draft = drafts[{row.document.project, facts.ballInCourt.toCaseFolded()}];
        draft.chase.party = facts.ballInCourt;
        draft.chase.expected << row.document.id;
        draft.linesByRequest[Tr::tr(
            "We have not received these yet. Please send them, or tell us when to expect them:")]
            << lineFor(row.document, facts.dueOn);
        draft.chasedAt << lastChaseOf(queries, row.document.id);
    }

    QList<Chase> chases;
    for (const auto& [key, draft] : drafts)
        chases << finished(queries, key.first, draft);
    return chases;
}

} // namespace

QList<Chase> draftChases(const Queries& queries, const QList<DeadLetterId>& letters, const QList<DocumentId>& expected)
{
    QList<DocumentRow> missing = queries.documentRows(expected);
    missing.removeIf([](const DocumentRow& row) { return !isGap(row.health); });
    return draftFor(queries, queries.deadLetterRows(letters), missing);
}

QList<Chase> draftDueChases(const Queries& queries)
{
    QList<DeadLetterRow> letters = queries.deadLetterRows(queries.deadLetterIds({}, {DeadLetterKey::Name}));
    letters.removeIf([](const DeadLetterRow& row) { return requestToSender(row.letter.failure).isEmpty(); });
    const auto overdue =
        queries.documentIds({.health = {Health::Expected}, .dueBefore = queries.today()}, {DocumentKey::Name});
    return draftFor(queries, letters, queries.documentRows(overdue));
}

} // namespace pulldesk
