#include "core/engine/desk/ImportCommands.h"

#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"

#include <QHash>

namespace pulldesk {
namespace {

constexpr qsizetype longestScheduleCell = 1000;

std::optional<QString> unlessEmpty(const QString& text)
{
    return text.isEmpty() ? std::nullopt : std::optional(text);
}

/// The row of a register that brought a URL in, and the details that the document then had.
struct FirstMention
{
    int row = 0;
    DocumentDetails details;
};

/// One URL is one document, so a later row that describes it otherwise would be lost.
Result<void> checkRepeats(const FirstMention& first, const DocumentChange& later)
{
    DocumentDetails details = first.details;
    later.applyTo(details);
    makeSingleLines(details);
    if (details == first.details)
        return {};
    return Error{Tr::tr("Row %1 has the same URL with other details. Give each document its own URL, or remove one "
                        "of the rows.")
                     .arg(first.row)};
}

/// One import of one register, and what it has done so far.
class RegisterImport
{
public:
    RegisterImport(DeskContext& context, DocumentChange defaults, ImportCommands::Run run)
        : m_stores(context.stores)
        , m_documents(context)
        , m_defaults(std::move(defaults))
        , m_run(run)
    {
    }

    void take(const QList<RegisterRow>& rows)
    {
        for (const RegisterRow& row : rows) {
            if (const auto taken = takeRow(row); !taken)
                m_report.skipped << SkippedRow{row.row, taken.error().message};
        }
    }

    /// `unread` are the rows that the register's reader skipped.
    ImportReport finish(const QList<SkippedRow>& unread)
    {
        m_report.skipped = unread + m_report.skipped;
        std::ranges::stable_sort(m_report.skipped, {}, &SkippedRow::row);
        return std::move(m_report);
    }

private:
    Result<DocumentChange> changeFor(const RegisterRow& row)
    {
        DocumentChange change{.url = row.url,
                              .type = row.type,
                              .project = unlessEmpty(row.project),
                              .number = unlessEmpty(row.number),
                              .title = unlessEmpty(row.title)};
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

    Result<void> takeRow(const RegisterRow& row)
    {
        // An exported register also has the files that watches found.
        if (m_stores.documents.isVendorAddress(row.url)) {
            ++m_report.known;
            return {};
        }
        const auto change = changeFor(row);
        if (!change)
            return change.error();
        if (const auto first = m_seen.constFind(row.url); first != m_seen.cend()) {
            auto repeats = checkRepeats(*first, *change);
            m_report.known += repeats ? 1 : 0;
            return repeats;
        }
        const auto known = m_stores.documents.findByUrl(row.url);
        if (!known && !row.type && !m_defaults.type)
            return Error{Tr::tr("It has no type. Fill in its Type cell, or choose a type for the import.")};

        const Document before = known.value_or(Document{});
        DocumentDetails details = before;
        if (!known)
            m_defaults.applyTo(details);
        change->applyTo(details);
        const auto after = m_run == ImportCommands::Run::Real ? m_documents.save(before, details)
                                                              : m_documents.withDetails(before, details);
        if (!after)
            return after.error();
        const DocumentDetails& saved = *after;
        m_report.updated += known && saved != *known ? 1 : 0;
        ++(known ? m_report.known : m_report.added);
        m_seen.insert(row.url, {row.row, saved});
        m_report.documents << *after;
        return {};
    }

    Stores& m_stores;
    DocumentCommands m_documents;
    DocumentChange m_defaults;
    ImportCommands::Run m_run;
    QHash<QUrl, FirstMention> m_seen;
    ImportReport m_report;
};

} // namespace

ImportCommands::ImportCommands(DeskContext& context)
    : m_context(context)
{
}

Result<ImportReport> ImportCommands::importRegister(const Register& source, const DocumentChange& defaults, Run run)
{
    RegisterImport job(m_context, defaults, run);
    const auto take = [&job](const QList<RegisterRow>& rows) { job.take(rows); };
    if (run == Run::Dry)
        take(source.rows);
    else if (const auto taken = m_context.changeInSlices(source.rows, take); !taken)
        return taken.error();
    return job.finish(source.skipped);
}

} // namespace pulldesk
