#include "core/engine/desk/ImportCommands.h"

#include "core/domain/Text.h"
#include "core/engine/desk/ProjectCommands.h"
#include "core/engine/desk/RegisterMatch.h"
#include "core/http/SignedLinks.h"
#include "core/schedule/ScheduleText.h"

#include <map>
#include <numeric>
#include <set>

namespace pulldesk {
namespace {

constexpr qsizetype longestScheduleCell = 1000;

/// Next week's register under the wrong project or type would be added beside this week's, which would stay current.
QString remarkOnLookalikes(const QList<RegisterRow>& rows, const QList<RowMatch>& matches,
                           const QList<KnownDocument>& known)
{
    QHash<QString, const KnownDocument*> byName;
    for (const KnownDocument& document : known) {
        if (document.presence == Presence::Tracked && !document.number.isEmpty() && !document.title.isEmpty())
            byName.insert(document.number + u'\n' + document.title, &document);
    }
    const KnownDocument* example = nullptr;
    qint64 count = 0;
    for (qsizetype i = 0; i < rows.size() && !byName.isEmpty(); ++i) {
        const KnownDocument* other =
            matches[i].kind == RowMatch::Kind::New ? byName.value(rows[i].number + u'\n' + rows[i].title) : nullptr;
        if (other != nullptr && (other->project != rows[i].project || other->type != rows[i].type)) {
            example = other;
            ++count;
        }
    }
    if (example == nullptr)
        return {};
    return counted(count, Tr::tr("%1 new row has the number and title of a document in another project or type."),
                   Tr::tr("%1 new rows have the number and title of documents in another project or type."))
           + u' '
           + Tr::tr("If this register is for the %1 of \"%2\", choose that project and type.")
                 .arg(folderName(example->type), example->project);
}

/// One import of one register, and what it has done so far.
class RegisterImport
{
public:
    RegisterImport(DeskContext& context, const Register& source, DocumentChange defaults, ImportCommands::Run run)
        : m_context(context)
        , m_stores(context.stores)
        , m_documents(context)
        , m_source(source)
        , m_defaults(std::move(defaults))
        , m_run(run)
        , m_names(ProjectCommands(context).todaysNames())
        , m_matches(match())
        , m_taken(source.rows.size(), -1)
    {
        m_report.documents.reserve(source.rows.size());
    }

    void take(const QList<qsizetype>& indexes)
    {
        // Only if another command has added documents since the rows were matched can a new link be known after all.
        m_othersHaveAdded |= m_stores.documents.missingAmong({{m_latestId.value + 1}}).isEmpty();
        for (const qsizetype index : indexes) {
            const RegisterRow& row = m_source.rows[index];
            if (const auto taken = takeRow(index); !taken)
                m_report.skipped << SkippedRow{row.row, taken.error().message, row.number, row.title, row.sheet};
        }
    }

    ImportReport finish()
    {
        m_report.skipped = m_source.skipped + m_report.skipped;
        std::ranges::stable_sort(m_report.skipped, {},
                                 [](const SkippedRow& row) { return std::pair(row.sheet, row.row); });
        if (!m_remark.isEmpty())
            m_report.remarks << m_remark;
        for (const auto& [from, to] : m_usedNames)
            m_report.remarks << Tr::tr("The project \"%1\" was renamed, so its rows go to \"%2\".").arg(from, to);
        for (const QString& project : m_closedProjects)
            m_report.remarks << Tr::tr("The project \"%1\" is closed, so its documents are not pulled.").arg(project);
        return std::move(m_report);
    }

private:
    QString todaysName(const QString& given)
    {
        QString project = singleLine(given);
        const auto renamed = m_names.constFind(project.toCaseFolded());
        return renamed == m_names.cend() || *renamed == project ? project : m_usedNames[project] = *renamed;
    }

    QList<RowMatch> match()
    {
        if (m_defaults.project)
            m_defaults.project = todaysName(*m_defaults.project);
        QList<RegisterRow> rows = m_source.rows;
        for (RegisterRow& row : rows) {
            row.project = row.project.isEmpty() ? m_defaults.project.value_or(QString()) : todaysName(row.project);
            row.type = row.type ? row.type : m_defaults.type;
            for (QString* text : {&row.number, &row.title, &row.facts.edition.label})
                *text = singleLine(*text);
        }
        const QList<KnownDocument> known = m_stores.documents.known();
        m_latestId = known.isEmpty() ? DocumentId() : known.last().id;
        QList<RowMatch> matches = matchRegister(rows, known, m_stores.history.formerLinks());
        m_remark = remarkOnLookalikes(rows, matches, known);
        return matches;
    }

    Result<DocumentChange> changeFor(const RegisterRow& row)
    {
        DocumentChange change = DocumentChange::ofFilled(row.title, row.facts);
        change.type = row.type;
        if (!row.url.isEmpty())
            change.url = row.url;
        if (!row.project.isEmpty())
            change.project = todaysName(row.project);
        if (!row.number.isEmpty())
            change.number = row.number;
        if (!row.account.isEmpty()) {
            const auto account = m_stores.accounts.findByName(row.account);
            if (!account)
                return Error{Tr::tr("There is no account named \"%1\".").arg(row.account)};
            change.account = account->id;
        }
        if (row.schedule.size() > longestScheduleCell)
            return Error{Tr::tr("A schedule can have %1 characters at most.").arg(longestScheduleCell)};
        if (!row.schedule.isEmpty()) {
            const auto schedule = parseSchedule(row.schedule);
            if (!schedule)
                return schedule.error();
            change.schedule = *schedule;
        }
        return change;
    }

    Result<void> takeRow(qsizetype index)
    {
        const RowMatch& match = m_matches[index];
        switch (match.kind) {
        case RowMatch::Kind::Old:
            return Error{match.document ? describeOld(m_stores.documents.get(*match.document))
                                        : Tr::tr("Another row has a later revision of it.")};
        case RowMatch::Kind::Removed:
            return Error{Tr::tr("It is document %1, which was removed. To track it again, bring it back.")
                             .arg(match.document.value().value)};
        case RowMatch::Kind::Listed:
            m_report.known += match.formats.isEmpty() ? 1 : 0;
            for (const DocumentId format : match.formats) {
                if (auto saved = save(index, {RowMatch::Kind::Known, format}); !saved)
                    return saved;
            }
            return {};
        case RowMatch::Kind::Repeat:
            return takeRepeat(index, match.earlierRow);
        case RowMatch::Kind::New:
        case RowMatch::Kind::Known:
            return save(index, match);
        }
        Q_UNREACHABLE();
    }

    static QString describeOld(const Document& document)
    {
        const QString& label = document.facts.edition.label;
        return label.isEmpty()
                   ? Tr::tr("Document %1 has moved on from this link or revision, so the row changes nothing. Is this "
                            "an old register?")
                         .arg(document.id.value)
                   : Tr::tr("Document %1 has moved on to %2, so the row changes nothing. Is this an old register?")
                         .arg(QString::number(document.id.value), describeLabel(label));
    }

    // One link is one document, so a later row that describes it otherwise would be lost.
    Result<void> takeRepeat(qsizetype index, qsizetype earlier)
    {
        if (m_taken[earlier] < 0)
            return m_matches[earlier].kind == RowMatch::Kind::Repeat ? takeRepeat(index, m_matches[earlier].earlierRow)
                                                                     : takeInPlaceOf(index, earlier);
        auto change = changeFor(m_source.rows[index]);
        if (!change)
            return change.error();
        change->url.reset();
        const DocumentDetails first = m_report.documents[m_taken[earlier]];
        DocumentDetails details = first;
        change->applyTo(details);
        makeSingleLines(details);
        if (details == first) {
            ++m_report.known;
            return {};
        }
        const QString problem =
            first.url.isEmpty()
                ? Tr::tr("Row %1 has the same number and title with other details. Remove one of the rows.")
                : Tr::tr("Row %1 has the same URL with other details. Give each document its own URL, or remove one of "
                         "the rows.");
        return Error{problem.arg(m_source.rows[earlier].row)};
    }

    // The earlier row has not been saved, so this one gets its chance.
    Result<void> takeInPlaceOf(qsizetype index, qsizetype earlier)
    {
        m_matches[index] = m_matches[earlier];
        auto taken = takeRow(index);
        m_taken[earlier] = m_taken[index];
        return taken;
    }

    Result<void> save(qsizetype index, const RowMatch& match)
    {
        const RegisterRow& row = m_source.rows[index];
        auto change = changeFor(row);
        if (!change)
            return change.error();
        const auto stored = match.document      ? m_stores.documents.find(*match.document)
                            : m_othersHaveAdded ? m_stores.documents.findByUrl(row.url)
                                                : std::nullopt;
        const Document before = stored.value_or(Document{});
        const bool isKnown = stored && stored->presence != Presence::TakenBack;
        if (!isKnown && !row.type && !m_defaults.type && row.facts.category.isEmpty())
            return Error{Tr::tr("It has no type. Fill in its Type cell, or choose a type for the import.")};

        DocumentDetails details = isKnown ? DocumentDetails(before) : DocumentDetails();
        if (!isKnown)
            m_defaults.applyTo(details);
        if (match.keepsEdition) {
            change->revisionLabel.reset();
            change->issuedOn.reset();
        }
        if (isKnown && isNextRevision(before, *change))
            details.facts.edition = {};
        change->applyTo(details);
        const auto after = m_run == ImportCommands::Run::Real ? m_documents.save(before, details)
                                                              : m_documents.withDetails(before, details);
        if (!after)
            return after.error();

        if (isKnown) {
            const QList<Change> changes = m_context.journal.changesBetween(before, *after);
            for (const Change& each : changes)
                m_report.changes << RowChange{index, each};
            m_report.updated += changes.isEmpty() ? 0 : 1;
        } else {
            m_report.addedRows << AddedRow{index, m_report.documents.size()};
            m_latestId = std::max(m_latestId, after->id);
        }
        ++(isKnown ? m_report.known : m_report.added);
        if (match.isDoubtful)
            m_report.doubts << DoubtfulRow{index, after->id == DocumentId() ? std::nullopt : std::optional(after->id),
                                           match.namesake};
        if (after->suspended)
            m_closedProjects.insert(after->project);
        m_taken[index] = m_report.documents.size();
        m_report.documents << *after;
        return {};
    }

    /// Then the label and the date that the row leaves out were the last revision's, and do not carry over.
    static bool isNextRevision(const Document& document, const DocumentChange& change)
    {
        if (change.revisionLabel)
            return !isSameLabel(*change.revisionLabel, document.facts.edition.label)
                   && !document.facts.edition.label.isEmpty();
        return change.url && !document.url.isEmpty() && !isSameLink(*change.url, document.url);
    }

    DeskContext& m_context;
    Stores& m_stores;
    DocumentCommands m_documents;
    const Register& m_source;
    DocumentChange m_defaults;
    ImportCommands::Run m_run;
    QHash<QString, QString> m_names;
    std::map<QString, QString> m_usedNames;
    std::set<QString> m_closedProjects;
    DocumentId m_latestId;
    bool m_othersHaveAdded = false;
    QString m_remark;
    QList<RowMatch> m_matches;
    QList<qsizetype> m_taken; ///< For each row, where its document is in the report.
    ImportReport m_report;
};

} // namespace

QString DoubtfulRow::reason() const
{
    if (!namesake)
        return Tr::tr("Another row has its number. If they are one document, merge them.");
    return Tr::tr("Document %1 has its number. If they are one document, merge them.").arg(namesake->value);
}

ImportCommands::ImportCommands(DeskContext& context)
    : m_context(context)
{
}

Result<Reading> ImportCommands::read(const QList<Sheet>& sheets, ReadingChoices choices, Memory memory)
{
    choices.accounts.clear();
    for (const Account& account : m_context.stores.accounts.all())
        choices.accounts << account.name;
    auto plain = readRegister(sheets, choices);
    if (!plain)
        return plain.error();

    ReadingChoices known = choicesFromText(
        memory == Memory::Use ? m_context.stores.settings.registerChoices(plain->layoutKey) : QString());
    ReadingChoices both = choices;
    known.columns.insert(choices.columns);
    both.columns = known.columns;
    both.dateOrder = choices.dateOrder ? choices.dateOrder : known.dateOrder;
    // Sheets are often named after their week, and then there is nothing to remember of them.
    const auto exists = [&](const QString& name) { return std::ranges::count(sheets, name, &Sheet::name) > 0; };
    if (both.sheets.isEmpty() && std::ranges::all_of(known.sheets, exists))
        both.sheets = known.sheets;

    auto remembered = both == choices ? Result<Register>(Error{}) : readRegister(sheets, both);
    if (!remembered)
        return Reading{std::move(*plain), choices};
    remembered->remarks.prepend(
        Tr::tr("The sheets and columns are as they were last chosen for a register with these headings."));
    return Reading{std::move(*remembered), both};
}

Result<void> ImportCommands::remember(const Reading& reading)
{
    return m_context.change([&]() -> Result<void> {
        if (!reading.content.layoutKey.isEmpty())
            m_context.stores.settings.setRegisterChoices(reading.content.layoutKey, toText(reading.choices));
        return {};
    });
}

Result<ImportReport> ImportCommands::importRegister(const Register& source, const DocumentChange& defaults, Run run,
                                                    const QString& name)
{
    RegisterImport job(m_context, source, defaults, run);
    QList<qsizetype> indexes(source.rows.size());
    std::iota(indexes.begin(), indexes.end(), 0);
    if (run == Run::Dry) {
        job.take(indexes);
        return job.finish();
    }

    const auto scope = m_context.record(ActionKind::Import,
                                        Tr::tr("Import %1").arg(name.isEmpty() ? Tr::tr("links") : singleLine(name)));
    const auto id = m_context.change([&]() -> Result<ActionId> { return m_context.journal.action(); });
    if (const auto taken =
            m_context.changeInSlices(indexes, [&job](const QList<qsizetype>& batch) { job.take(batch); });
        !taken)
        return taken.error();
    ImportReport report = job.finish();
    report.id = *id;
    return report;
}

} // namespace pulldesk
