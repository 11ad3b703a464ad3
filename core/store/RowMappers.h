#pragma once

#include "core/domain/Attempt.h"
#include "core/domain/Text.h"
#include "core/domain/Views.h"
#include "core/store/Database.h"

// The rows that several stores read. Each list of columns fits the `readFrom` below it.

namespace pulldesk {

/// Of `documents d`.
constexpr auto documentColumns =
    "d.id, d.kind, d.url, d.type, d.project, d.number, d.title, d.account_id, d.schedule, d.if_match, d.pulling, "
    "d.listing_id, d.listed, d.web_page, d.next_run_at, d.last_checked_at, d.etag, d.last_modified, "
    "d.validator_source, "
    "d.revision_label, d.issued_on, d.issuer_status, d.due_on, d.ball_in_court, d.discipline, d.category, d.presence, d.suspended"_L1;
void readFrom(Rows& rows, Document& document);

/// Of `pulls p`.
constexpr auto pullColumns =
    "p.document_id, p.host, p.priority, p.state, p.due_at, p.wait_reason, p.wait_detail, p.started_at, p.attempt_id, "
    "p.attempts_charged, p.storage_faults, p.link_renewed, p.token_renewed, p.redirect_wait_served, p.large, p.progress, p.probe, p.bytes_needed"_L1;
void readFrom(Rows& rows, Pull& pull);

/// Of `revisions r`.
constexpr auto revisionColumns =
    "r.id, r.document_id, r.sequence, r.current, r.path, r.size, r.sha256, r.original_name, r.source, r.etag, "
    "r.stored_at, "
    "r.file_state, r.file_size, r.file_modified_at, r.unconfirmed, r.outdated, r.label, r.issued_on, "
    "r.former_label, r.former_issued_on, r.marker, r.backfilled"_L1;
void readFrom(Rows& rows, Revision& revision);
/// Of `revisions r`: it was its document's current one at a time, which is both parameters.
constexpr auto wasCurrentAt =
    "r.stored_at <= ? AND NOT r.backfilled AND NOT EXISTS (SELECT 1 FROM revisions n "
    "WHERE n.document_id = r.document_id AND n.sequence > r.sequence AND n.stored_at <= ? AND NOT n.backfilled)"_L1;
/// Selects all for which that holds, in one pass. The time is its one parameter.
constexpr auto allCurrentAt =
    "(SELECT id, document_id, stored_at, backfilled, max(sequence) FROM revisions INDEXED BY revisions_by_document "
    "WHERE stored_at <= ? AND NOT backfilled GROUP BY document_id)"_L1;

/// A label that may be NULL, and a date.
std::optional<Edition> readOptionalEdition(Rows& rows);

/// Of `dead_letters l`.
constexpr auto deadLetterColumns =
    "l.id, l.document_id, l.state, l.live, l.error_code, l.exception, l.status_code, l.attempt_count, l.failed_at, "
    "l.snoozed_until, l.refused_name, l.blamed_on_outage, l.requeued_after_outage, l.repolled, l.first_failed_at, "
    "l.failure_count, l.marker, l.obstacle, l.assignee, l.finding_code, l.finding_key, l.revision_id"_L1;
void readFrom(Rows& rows, DeadLetter& letter);

/// Of `attempts a`.
constexpr auto attemptColumns =
    "a.id, a.document_id, a.number, a.started_at, a.duration, a.outcome, a.status_code, "
    "a.error_code, a.message, a.bytes, a.wait, a.wait_reason, a.headers, a.body_start, a.count, a.last_started_at"_L1;
void readFrom(Rows& rows, Attempt& attempt);

/// Of `documents d`: what isFile() says.
constexpr auto realDocument = "d.kind IN ('url', 'vendor_file', 'unlinked')"_L1;

/// Selects the documents that are off the lists. It follows a small index.
constexpr auto removedDocuments = "(SELECT id FROM documents WHERE presence != 'tracked')"_L1;

/// Follows a column, and takes a list of ids as its one parameter.
constexpr auto inList = " IN (SELECT value FROM json_each(?))"_L1;

} // namespace pulldesk
