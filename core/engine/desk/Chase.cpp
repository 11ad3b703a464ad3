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
    QList<std::optional<Instant>> chasedAt; ///< One for each line.
};

/// By project, and then by party; dead letters have none.
using Drafts = std::map<std::pair<QString, std::optional<QString>>, Draft>;

QString lineFor(Document document, QDate due = {})
{
    // Without a title, its name is the end of its link.
    document.url = redactedLink(document.url);
    const QString type = displayName(document.type);
    const bool needsType = document.type != DocumentType::Other && !document.name().contains(type, Qt::CaseInsensitive);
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
    chase.size = draft.chasedAt.size();
    const QString what = counted(chase.size, Tr::tr("%1 document outstanding"), Tr::tr("%1 documents outstanding"));
    chase.subject = project.isEmpty() ? what : u"%1: %2"_s.arg(project, what);
    QStringList paragraphs{Tr::tr("Hello,")};
    for (auto request = draft.linesByRequest.cbegin(); request != draft.linesByRequest.cend(); ++request)
        paragraphs << request.key() << request.value().join(u'\n');
    chase.body = (paragraphs << Tr::tr("Thank you.")).join(u"\n\n");
    return chase;
}

QList<Chase> finished(const Queries& queries, const Drafts& drafts)
{
    QList<Chase> chases;
    for (const auto& [key, draft] : drafts)
        chases << finished(queries, key.first, draft);
    return chases;
}

void addLetter(Drafts& drafts, const DeadLetterRow& row)
{
    Draft& draft = drafts[{row.document.project, std::nullopt}];
    const Failure& failure = row.letter.failure;
    draft.chase.letters << row.letter.id;
    draft.chasedAt << row.chasedAt;
    if (row.letter.finding)
        draft.linesByRequest[Tr::tr("Please check these:")]
            << lineFor(row.document) + ": "_L1 + singleLine(withRedactedLinks(failure.message));
    else if (const QString request = requestToSender(failure); !request.isEmpty())
        draft.linesByRequest[request] << lineFor(row.document);
    else
        draft.linesByRequest[Tr::tr("We could not download these. Please send them another way:")]
            << lineFor(row.document);
}

/// A record without files has no id, and so no history to have the chase in.
void addOwed(Drafts& drafts, const Queries& queries, const Document& document, bool isReceived)
{
    const IssuerFacts& facts = document.facts;
    Draft& draft = drafts[{document.project, facts.ballInCourt.toCaseFolded()}];
    draft.chase.party = facts.ballInCourt;
    if (document.id != DocumentId())
        draft.chase.documents << document.id;
    draft.chasedAt << lastChaseOf(queries, document.id);
    draft.linesByRequest[isReceived
                             ? Tr::tr("These are waiting for you. Please answer them, or tell us when you will:")
                             : Tr::tr(
                                 "We have not received these yet. Please send them, or tell us when to expect them:")]
        << lineFor(document, facts.dueOn);
}

} // namespace

bool isOwed(const DocumentRow& row)
{
    return row.standing == Standing::Expected || row.standing == Standing::NewerIssued;
}

QList<Chase> draftChases(const Queries& queries, QList<DeadLetterId> letters, const QList<DocumentId>& documents)
{
    Drafts drafts;
    for (const DocumentRow& row : queries.documentRows(documents)) {
        if (row.deadLetter)
            letters << *row.deadLetter;
        else if (isOwed(row))
            addOwed(drafts, queries, row.document, false);
    }
    for (const DeadLetterRow& row : queries.deadLetterRows(letters))
        addLetter(drafts, row);
    return finished(queries, drafts);
}

QList<Chase> draftRecordChases(const Queries& queries, const QList<RecordId>& records, const ClosedStatuses& closed)
{
    Drafts drafts;
    for (const RecordDetail& record : queries.recordDetails(records)) {
        const RecordEntry& entry = record.entry;
        const Document asked{{.type = entry.type,
                              .project = entry.project,
                              .number = entry.number,
                              .title = entry.title,
                              .facts = entry.facts},
                             entry.files.value(0)};
        if (entry.isOpen(closed))
            addOwed(drafts, queries, asked, !entry.isExpected);
    }
    return finished(queries, drafts);
}

QList<Chase> draftDueChases(const Queries& queries)
{
    QList<DeadLetterId> letters;
    for (const DeadLetterRow& row : queries.deadLetterRows(queries.deadLetterIds({}, {DeadLetterKey::Name}))) {
        if (!requestToSender(row.letter.failure).isEmpty())
            letters << row.letter.id;
    }
    return draftChases(
        queries, letters,
        queries.documentIds({.health = {Health::Expected}, .dueBefore = queries.today()}, {DocumentKey::Name}));
}

} // namespace pulldesk
