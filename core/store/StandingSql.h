#pragma once

#include "core/domain/Health.h"
#include "core/domain/Text.h"
#include "core/domain/Time.h"

namespace pulldesk {

// The one definition of a document's status, as expressions over `documents d`.

/// So long after its time, a run that has not been done is overdue.
constexpr Duration overdueGrace = 15min;

/// Precedes a statement that uses the expressions below. Its one parameter is now less `overdueGrace`.
constexpr auto withCutoff = "WITH cutoff AS MATERIALIZED (SELECT ? AS at) "_L1;

/// Its Standing, as a number.
QString standingSql();
/// Its Health, as a number.
QString healthSql();

/// Selects the latest of the times that have made something late. While that and the database stay the same, so does
/// every status.
constexpr auto selectLastLapse =
    "SELECT max(at) FROM (SELECT max(next_run_at) AS at FROM documents WHERE next_run_at < (SELECT at FROM cutoff) "
    "UNION ALL SELECT max(due_since) FROM documents WHERE due_since < (SELECT at FROM cutoff) "
    "UNION ALL SELECT max(queued_at) FROM pulls WHERE queued_at < (SELECT at FROM cutoff) "
    "UNION ALL SELECT max(run_after_pass) FROM listings WHERE run_after_pass < (SELECT at FROM cutoff)) lapses"_L1;

/// Selects at least the documents that have one of `healths`, mostly along small indexes. Any document may be Current,
/// so there is nothing for that.
std::optional<QString> selectCandidatesFor(const QList<Health>& healths);

/// Selects the vendors' files whose record could not be read, so that no pass vouches for them.
constexpr auto filesOfUnreadRecords =
    "SELECT f.document_id FROM documents u INDEXED BY unreadable_records CROSS JOIN vendor_files o ON o.document_id = "
    "u.id "
    "CROSS JOIN vendor_files f ON f.listing_id = o.listing_id AND f.record_key = o.record_key "
    "WHERE u.kind = 'unreadable_record' AND u.listed"_L1;

} // namespace pulldesk
