#include "core/engine/desk/ImportCommands.h"

#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"

#include <QHash>

namespace pulldesk {
namespace {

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

} // namespace

ImportCommands::ImportCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<DocumentChange> ImportCommands::changeFor(const RegisterRow& row)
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
    if (!row.schedule.isEmpty()) {
        const auto schedule = parseSchedule(row.schedule);
        if (!schedule)
            return schedule.error();
        change.schedule = *schedule;
    }
    return change;
}

Result<ImportReport> ImportCommands::importRegister(const Register& source, const DocumentChange& defaults, Run run)
{
    DocumentCommands documents(m_context);
    ImportReport report{.skipped = source.skipped};
    QHash<QUrl, FirstMention> seen;
    const auto importRow = [&](const RegisterRow& row) -> Result<void> {
        // An exported register also has the files that watches found.
        if (m_stores.documents.isVendorAddress(row.url)) {
            ++report.known;
            return {};
        }
        const auto change = changeFor(row);
        if (!change)
            return change.error();
        if (const auto first = seen.constFind(row.url); first != seen.cend()) {
            auto repeats = checkRepeats(*first, *change);
            report.known += repeats ? 1 : 0;
            return repeats;
        }
        const auto known = m_stores.documents.findByUrl(row.url);
        if (!known && !row.type && !defaults.type)
            return Error{Tr::tr("It has no type. Fill in its Type cell, or choose a type for the import.")};

        Document document = known.value_or(Document{});
        DocumentDetails details = document;
        if (!known)
            defaults.applyTo(details);
        change->applyTo(details);
        const auto valid = documents.validated(details, DocumentKind::Url);
        if (!valid)
            return valid.error();
        if (run == Run::Real) {
            const auto saved = documents.save(document, *valid);
            if (!saved)
                return saved.error();
            document = *saved;
        } else {
            static_cast<DocumentDetails&>(document) = *valid;
        }
        report.updated += known && *valid != *known ? 1 : 0;
        ++(known ? report.known : report.added);
        seen.insert(row.url, {row.row, *valid});
        report.documents << document;
        return {};
    };
    const auto importAll = [&]() -> Result<ImportReport> {
        for (const RegisterRow& row : source.rows) {
            if (const auto imported = importRow(row); !imported)
                report.skipped << SkippedRow{row.row, imported.error().message};
        }
        std::ranges::stable_sort(report.skipped, {}, &SkippedRow::row);
        return report;
    };
    return run == Run::Dry ? importAll() : m_context.change(importAll);
}

} // namespace pulldesk
