#include "core/store/Schema.h"

#include "core/domain/Text.h"

namespace pulldesk {
namespace {

constexpr Migration version1 = R"sql(
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID

CREATE TABLE policies (
    type TEXT PRIMARY KEY,
    max_attempts INTEGER NOT NULL, connect_timeout INTEGER NOT NULL, read_timeout INTEGER NOT NULL,
    base_delay INTEGER NOT NULL, max_backoff INTEGER NOT NULL, jitter TEXT NOT NULL, long_wait TEXT NOT NULL,
    require_idempotency INTEGER NOT NULL, repoll_after INTEGER) WITHOUT ROWID

CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE, kind TEXT NOT NULL, grant_type TEXT NOT NULL, region TEXT NOT NULL,
    base_url TEXT NOT NULL, auth_url TEXT NOT NULL, token_url TEXT NOT NULL, scope TEXT NOT NULL,
    token_env TEXT NOT NULL, token_header TEXT NOT NULL, client_id TEXT NOT NULL, client_secret_env TEXT NOT NULL,
    company TEXT NOT NULL, redirect_uri TEXT NOT NULL, secret_key TEXT NOT NULL,
    sign_ins INTEGER NOT NULL DEFAULT 0,
    quota_remaining INTEGER, quota_limit INTEGER, quota_resets_at INTEGER)

CREATE TABLE documents (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL, url TEXT NOT NULL, host TEXT NOT NULL,
    type TEXT NOT NULL, project TEXT NOT NULL, number TEXT NOT NULL, title TEXT NOT NULL,
    sort_name TEXT NOT NULL, search_text TEXT NOT NULL,
    account_id INTEGER REFERENCES accounts ON DELETE SET NULL,
    listing_id INTEGER REFERENCES documents, listed INTEGER NOT NULL DEFAULT 1, web_page TEXT NOT NULL,
    schedule TEXT NOT NULL, if_match BLOB NOT NULL, pulling INTEGER NOT NULL,
    next_run_at INTEGER, not_before INTEGER NOT NULL DEFAULT 0,
    last_checked_at INTEGER, last_outcome TEXT,
    etag BLOB NOT NULL DEFAULT '', last_modified BLOB NOT NULL DEFAULT '', validator_source BLOB NOT NULL DEFAULT '',
    letter_state TEXT, latest_sequence INTEGER)

CREATE UNIQUE INDEX documents_by_url ON documents (url) WHERE kind = 'url'

CREATE INDEX vendor_files_by_url ON documents (url) WHERE kind = 'vendor_file'

CREATE INDEX documents_by_next_run ON documents (next_run_at) WHERE next_run_at IS NOT NULL

CREATE INDEX documents_by_last_check ON documents (host, last_checked_at)
    WHERE last_checked_at IS NOT NULL AND kind IN ('url', 'listing')

-- It holds all that a document's health depends on, so that the overview never reads the wide rows.
CREATE INDEX documents_by_standing ON documents (
    project, type, account_id, kind, listing_id, letter_state, listed, pulling, last_checked_at, next_run_at)

CREATE INDEX documents_by_name ON documents (project, type, sort_name, kind)

CREATE INDEX documents_by_listing ON documents (listing_id) WHERE listing_id IS NOT NULL

CREATE TABLE watches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    project_id TEXT NOT NULL, project_name TEXT NOT NULL,
    UNIQUE (account_id, project_id))

CREATE TABLE listings (
    document_id INTEGER PRIMARY KEY REFERENCES documents,
    watch_id INTEGER REFERENCES watches ON DELETE SET NULL,
    vendor TEXT NOT NULL, project_id TEXT NOT NULL, rule TEXT NOT NULL, notice TEXT NOT NULL DEFAULT '',
    left_out TEXT NOT NULL DEFAULT '', skipped_in_a_row INTEGER NOT NULL DEFAULT 0,
    pass_kind TEXT NOT NULL DEFAULT 'reread', pass INTEGER NOT NULL DEFAULT 0, pass_started_at INTEGER,
    last_pass_at INTEGER, last_full_pass_at INTEGER, last_reread_at INTEGER)

CREATE TABLE records (
    listing_id INTEGER NOT NULL REFERENCES documents, key TEXT NOT NULL,
    marker TEXT NOT NULL, seen_in_pass INTEGER NOT NULL,
    PRIMARY KEY (listing_id, key)) WITHOUT ROWID

CREATE TABLE vendor_files (
    document_id INTEGER PRIMARY KEY REFERENCES documents,
    listing_id INTEGER NOT NULL REFERENCES documents, key TEXT NOT NULL, record_key TEXT NOT NULL,
    marker TEXT NOT NULL, stored_marker TEXT NOT NULL DEFAULT '', locator BLOB NOT NULL,
    file_name TEXT NOT NULL, folders TEXT NOT NULL, likeness TEXT NOT NULL,
    UNIQUE (listing_id, key))

CREATE INDEX vendor_files_by_record ON vendor_files (listing_id, record_key)

CREATE INDEX vendor_files_by_likeness ON vendor_files (listing_id, likeness) WHERE likeness != ''

CREATE TABLE pulls (
    document_id INTEGER PRIMARY KEY REFERENCES documents,
    host TEXT NOT NULL, account_id INTEGER, priority INTEGER NOT NULL, state TEXT NOT NULL,
    queued_at INTEGER NOT NULL, due_at INTEGER NOT NULL, wait_reason TEXT, wait_detail TEXT NOT NULL DEFAULT '',
    started_at INTEGER, attempt_id INTEGER,
    attempts_charged INTEGER NOT NULL DEFAULT 0, storage_faults INTEGER NOT NULL DEFAULT 0,
    link_renewed INTEGER NOT NULL DEFAULT 0, token_renewed INTEGER NOT NULL DEFAULT 0,
    redirect_wait_served INTEGER NOT NULL DEFAULT 0, large INTEGER NOT NULL DEFAULT 0,
    progress BLOB NOT NULL DEFAULT '')

CREATE INDEX pulls_in_line ON pulls (priority, host, due_at) WHERE state = 'queued'

CREATE INDEX pulls_by_deadline ON pulls (due_at) WHERE state = 'waiting'

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    document_id INTEGER NOT NULL REFERENCES documents, number INTEGER NOT NULL,
    started_at INTEGER NOT NULL, duration INTEGER NOT NULL DEFAULT 0, outcome TEXT NOT NULL,
    status_code INTEGER, error_code TEXT, message TEXT NOT NULL DEFAULT '', bytes INTEGER NOT NULL DEFAULT 0,
    wait INTEGER, wait_reason TEXT, headers TEXT NOT NULL DEFAULT '', body_start TEXT NOT NULL DEFAULT '',
    count INTEGER NOT NULL DEFAULT 1, last_started_at INTEGER)

CREATE INDEX attempts_by_document ON attempts (document_id)

CREATE INDEX attempts_running ON attempts (id) WHERE outcome = 'running'

CREATE TABLE publications (
    document_id INTEGER PRIMARY KEY REFERENCES documents,
    working_name TEXT NOT NULL, file_name TEXT NOT NULL,
    size INTEGER NOT NULL, sha256 TEXT NOT NULL, original_name TEXT, source TEXT NOT NULL,
    etag BLOB NOT NULL, last_modified BLOB NOT NULL, validator_source BLOB NOT NULL, marker TEXT NOT NULL,
    target TEXT NOT NULL DEFAULT '', target_key TEXT NOT NULL DEFAULT '', occupant TEXT NOT NULL DEFAULT '',
    occupant_target TEXT NOT NULL DEFAULT '', occupant_target_key TEXT NOT NULL DEFAULT '',
    name_clashes INTEGER NOT NULL DEFAULT 0, locked_tries INTEGER NOT NULL DEFAULT 0, due_at INTEGER NOT NULL)

CREATE INDEX publications_by_target ON publications (target_key)

CREATE INDEX publications_by_occupant_target ON publications (occupant_target_key)

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents, sequence INTEGER NOT NULL, current INTEGER NOT NULL,
    path TEXT NOT NULL, path_key TEXT NOT NULL,
    size INTEGER NOT NULL, sha256 TEXT NOT NULL, original_name TEXT, source TEXT NOT NULL,
    etag BLOB NOT NULL, stored_at INTEGER NOT NULL,
    UNIQUE (document_id, sequence))

CREATE INDEX revisions_by_path ON revisions (path_key)

CREATE INDEX revisions_by_time ON revisions (stored_at, sequence)

CREATE TRIGGER revision_added AFTER INSERT ON revisions BEGIN
    UPDATE documents SET latest_sequence = NEW.sequence WHERE id = NEW.document_id;
END

CREATE TABLE dead_letters (
    id INTEGER PRIMARY KEY,
    document_id INTEGER NOT NULL REFERENCES documents, state TEXT NOT NULL, live INTEGER NOT NULL,
    error_code TEXT NOT NULL, exception TEXT NOT NULL, status_code INTEGER,
    attempt_count INTEGER NOT NULL, failed_at INTEGER NOT NULL, snoozed_until INTEGER, refused_name TEXT NOT NULL,
    blamed_on_outage INTEGER NOT NULL, requeued_after_outage INTEGER NOT NULL, repolled INTEGER NOT NULL,
    stopped_pulling INTEGER NOT NULL DEFAULT 0)

CREATE UNIQUE INDEX dead_letters_live ON dead_letters (document_id) WHERE live

CREATE INDEX dead_letters_by_state ON dead_letters (state, error_code)

CREATE INDEX dead_letters_by_snooze ON dead_letters (snoozed_until) WHERE snoozed_until IS NOT NULL

CREATE INDEX dead_letters_from_outages ON dead_letters (document_id) WHERE blamed_on_outage

CREATE INDEX dead_letters_awaiting_sign_in ON dead_letters (document_id) WHERE error_code = 'sign_in_required'

CREATE INDEX dead_letters_with_refused_files ON dead_letters (document_id) WHERE refused_name != ''

CREATE TRIGGER dead_letter_added AFTER INSERT ON dead_letters WHEN NEW.live BEGIN
    UPDATE documents SET letter_state = NEW.state WHERE id = NEW.document_id;
END

CREATE TRIGGER dead_letter_changed AFTER UPDATE OF state, live ON dead_letters WHEN OLD.live BEGIN
    UPDATE documents SET letter_state = iif(NEW.live, NEW.state, NULL) WHERE id = NEW.document_id;
END

CREATE TABLE dead_letter_events (
    id INTEGER PRIMARY KEY,
    dead_letter_id INTEGER NOT NULL REFERENCES dead_letters, at INTEGER NOT NULL,
    actor TEXT NOT NULL, action TEXT NOT NULL, note TEXT NOT NULL, error_code TEXT NOT NULL)

CREATE INDEX events_by_dead_letter ON dead_letter_events (dead_letter_id)

CREATE INDEX events_by_time ON dead_letter_events (action, at)

CREATE TRIGGER events_are_never_edited BEFORE UPDATE ON dead_letter_events BEGIN
    SELECT RAISE(ABORT, 'the history is never edited');
END

CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON dead_letter_events BEGIN
    SELECT RAISE(ABORT, 'the history is never edited');
END

CREATE TABLE holds (
    scope TEXT PRIMARY KEY, cause TEXT NOT NULL, reason TEXT NOT NULL, since INTEGER NOT NULL, until INTEGER,
    probes INTEGER NOT NULL, bytes_needed INTEGER NOT NULL) WITHOUT ROWID
)sql";

constexpr Migration version2 = R"sql(
ALTER TABLE pulls ADD COLUMN probe TEXT NOT NULL DEFAULT 'none'

-- Priority 3 marked a pull that only tested its host.
DELETE FROM pulls WHERE priority = 3 AND state != 'publishing'

UPDATE pulls SET priority = 2 WHERE priority = 3

ALTER TABLE dead_letters ADD COLUMN first_failed_at INTEGER NOT NULL DEFAULT 0

ALTER TABLE dead_letters ADD COLUMN failure_count INTEGER NOT NULL DEFAULT 1

ALTER TABLE dead_letters ADD COLUMN marker TEXT NOT NULL DEFAULT ''

ALTER TABLE dead_letters ADD COLUMN obstacle TEXT NOT NULL DEFAULT 'none'

ALTER TABLE dead_letter_events ADD COLUMN obstacle TEXT NOT NULL DEFAULT 'none'

UPDATE dead_letters SET (first_failed_at, failure_count) = (
    SELECT coalesce(min(at), dead_letters.failed_at), max(count(*), 1) FROM dead_letter_events
    WHERE dead_letter_id = dead_letters.id AND +action IN ('opened', 'failed_again'))

CREATE TABLE decisions (
    document_id INTEGER NOT NULL REFERENCES documents, error_code TEXT NOT NULL,
    dead_letter_id INTEGER NOT NULL REFERENCES dead_letters, state TEXT NOT NULL, snoozed_until INTEGER,
    PRIMARY KEY (document_id, error_code)) WITHOUT ROWID

REPLACE INTO decisions (document_id, error_code, dead_letter_id, state)
    SELECT d.id, l.error_code, l.id, 'dismissed' FROM dead_letters l JOIN documents d ON d.id = l.document_id
    WHERE l.state = 'dismissed' AND NOT l.live AND d.letter_state IS NOT NULL
    AND coalesce(d.last_checked_at, 0) < l.failed_at
    AND NOT EXISTS (SELECT 1 FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = 'url_corrected')
    ORDER BY l.id

REPLACE INTO decisions (document_id, error_code, dead_letter_id, state)
    SELECT l.document_id, l.error_code, l.id, 'resolved' FROM dead_letter_events e
    JOIN dead_letters l ON l.id = e.dead_letter_id JOIN revisions r ON r.document_id = l.document_id
    WHERE e.action = 'supplied_by_hand' AND NOT l.live AND r.current AND r.source = 'by_hand'
    AND (SELECT last_checked_at FROM documents WHERE id = l.document_id) IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE document_id = l.document_id AND outcome = 'unchanged'
        AND coalesce(last_started_at, started_at) > r.stored_at)
    ORDER BY l.id

-- Whether a document has a live dead letter. That one's state is not copied, so that triage leaves the wide rows alone.
ALTER TABLE documents ADD COLUMN failing INTEGER NOT NULL DEFAULT 0

UPDATE documents SET failing = 1 WHERE letter_state IS NOT NULL

DROP TRIGGER dead_letter_added

DROP TRIGGER dead_letter_changed

DROP INDEX documents_by_standing

ALTER TABLE documents DROP COLUMN letter_state

CREATE INDEX documents_by_standing ON documents (
    project, type, account_id, kind, listing_id, failing, listed, pulling, last_checked_at, next_run_at)

CREATE TRIGGER dead_letter_added AFTER INSERT ON dead_letters WHEN NEW.live BEGIN
    UPDATE documents SET failing = TRUE WHERE id = NEW.document_id;
END

CREATE TRIGGER dead_letter_changed AFTER UPDATE OF live ON dead_letters WHEN NEW.live != OLD.live BEGIN
    UPDATE documents SET failing = NEW.live WHERE id = NEW.document_id;
END

CREATE INDEX dead_letters_dismissed ON dead_letters (document_id) WHERE live AND state = 'dismissed'

ALTER TABLE attempts ADD COLUMN repeated INTEGER NOT NULL DEFAULT 0

-- A file without a size and time is hashed at its next check.
ALTER TABLE revisions ADD COLUMN file_state TEXT NOT NULL DEFAULT 'intact'

ALTER TABLE revisions ADD COLUMN file_size INTEGER

ALTER TABLE revisions ADD COLUMN file_modified_at INTEGER

ALTER TABLE revisions ADD COLUMN outdated INTEGER NOT NULL DEFAULT 0

ALTER TABLE revisions ADD COLUMN unconfirmed INTEGER NOT NULL DEFAULT 0

UPDATE revisions SET unconfirmed = 1 WHERE source = 'by_hand'

-- Only a download can tell whether the source has those bytes by now.
UPDATE documents SET etag = '', last_modified = ''
    WHERE id IN (SELECT document_id FROM revisions WHERE current AND unconfirmed)

UPDATE revisions SET outdated = 1 WHERE current
    AND document_id IN (SELECT id FROM documents WHERE last_checked_at IS NULL)

CREATE INDEX revisions_outdated ON revisions (document_id) WHERE current AND outdated

CREATE INDEX revisions_unconfirmed ON revisions (document_id) WHERE current AND unconfirmed

CREATE INDEX revisions_damaged ON revisions (file_state, document_id) WHERE current AND file_state != 'intact'

ALTER TABLE vendor_files ADD COLUMN listed_at INTEGER NOT NULL DEFAULT 0

UPDATE vendor_files SET listed_at = (
    SELECT coalesce(min(last_pass_at), min(pass_started_at), 0) FROM listings WHERE document_id = vendor_files.listing_id)

-- Version 1 gave an accepted file the marker that was listed by then, which may have been a later version's.
UPDATE vendor_files SET stored_marker = ''
    WHERE document_id IN (SELECT document_id FROM revisions WHERE current AND source = 'accepted')

UPDATE publications SET marker = '' WHERE source = 'accepted'

UPDATE dead_letters SET marker = (SELECT stored_marker FROM vendor_files WHERE document_id = dead_letters.document_id)
    WHERE id IN (SELECT dead_letter_id FROM decisions JOIN vendor_files USING (document_id) WHERE state = 'resolved')

UPDATE dead_letters SET marker = (SELECT marker FROM vendor_files WHERE document_id = dead_letters.document_id)
    WHERE live AND document_id IN (SELECT document_id FROM vendor_files EXCEPT SELECT document_id FROM pulls)

ALTER TABLE listings ADD COLUMN blind_in_pass INTEGER

ALTER TABLE documents ADD COLUMN due_since INTEGER

CREATE INDEX documents_due ON documents (due_since) WHERE due_since IS NOT NULL

CREATE INDEX vendor_files_outdated ON vendor_files (document_id) WHERE marker != stored_marker

CREATE INDEX unreadable_records ON documents (listing_id) WHERE kind = 'unreadable_record' AND listed

ALTER TABLE publications ADD COLUMN checked_at INTEGER

UPDATE publications SET checked_at = (SELECT a.started_at FROM pulls p JOIN attempts a ON a.id = p.attempt_id
    WHERE p.document_id = publications.document_id)

ALTER TABLE pulls ADD COLUMN asked_again INTEGER NOT NULL DEFAULT 0

ALTER TABLE accounts ADD COLUMN user_name TEXT NOT NULL DEFAULT ''

ALTER TABLE pulls ADD COLUMN bytes_needed INTEGER NOT NULL DEFAULT 0

CREATE INDEX pulls_needing_room ON pulls (bytes_needed) WHERE bytes_needed > 0

-- A hold with a size now holds only the pulls that need so much.
UPDATE holds SET bytes_needed = 0

ALTER TABLE documents ADD COLUMN revision_label TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN issued_on TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN issuer_status TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN due_on TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN ball_in_court TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN discipline TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN category TEXT NOT NULL DEFAULT ''

ALTER TABLE documents ADD COLUMN presence TEXT NOT NULL DEFAULT 'tracked'

ALTER TABLE documents ADD COLUMN suspended INTEGER NOT NULL DEFAULT 0

ALTER TABLE documents ADD COLUMN always_changing_at INTEGER

CREATE INDEX documents_removed ON documents (presence) WHERE presence != 'tracked'

CREATE INDEX documents_unlinked ON documents (number COLLATE NOCASE) WHERE kind = 'unlinked'

ALTER TABLE revisions ADD COLUMN label TEXT NOT NULL DEFAULT ''

ALTER TABLE revisions ADD COLUMN issued_on TEXT NOT NULL DEFAULT ''

ALTER TABLE revisions ADD COLUMN former_label TEXT

ALTER TABLE revisions ADD COLUMN former_issued_on TEXT

ALTER TABLE revisions ADD COLUMN outranked INTEGER NOT NULL DEFAULT 0

CREATE INDEX revisions_outranked ON revisions (document_id) WHERE current AND outranked

ALTER TABLE publications ADD COLUMN label TEXT

ALTER TABLE publications ADD COLUMN issued_on TEXT

-- Records that have not changed are not read again, and would lack the issuer's facts.
UPDATE listings SET last_reread_at = NULL

CREATE TABLE refilings (
    document_id INTEGER PRIMARY KEY REFERENCES documents, renames INTEGER NOT NULL,
    name_clashes INTEGER NOT NULL DEFAULT 0, due_at INTEGER NOT NULL DEFAULT 0)

CREATE INDEX refilings_by_time ON refilings (due_at)

CREATE TABLE moves (revision_id INTEGER PRIMARY KEY REFERENCES revisions, target TEXT NOT NULL, target_key TEXT NOT NULL)

CREATE INDEX moves_by_target ON moves (target_key)

CREATE TABLE projects (name TEXT PRIMARY KEY, folder TEXT NOT NULL, closed INTEGER NOT NULL) WITHOUT ROWID

CREATE TABLE contacts (
    project TEXT NOT NULL, role TEXT NOT NULL, address TEXT NOT NULL, PRIMARY KEY (project, role)) WITHOUT ROWID

CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL, summary TEXT NOT NULL, at INTEGER NOT NULL, actor TEXT NOT NULL,
    undoes INTEGER REFERENCES actions, latest_revision_id INTEGER NOT NULL, undone INTEGER NOT NULL DEFAULT 0)

CREATE TABLE changes (
    id INTEGER PRIMARY KEY,
    action_id INTEGER NOT NULL REFERENCES actions, document_id INTEGER REFERENCES documents, project TEXT NOT NULL,
    subject TEXT NOT NULL, old TEXT NOT NULL, new TEXT NOT NULL)

CREATE INDEX changes_by_action ON changes (action_id)

CREATE INDEX changes_by_document ON changes (document_id)

CREATE INDEX changes_of_links ON changes (document_id) WHERE subject = 'url' AND old != ''

CREATE TRIGGER changes_are_never_edited BEFORE UPDATE ON changes BEGIN
    SELECT RAISE(ABORT, 'the history is never edited');
END

CREATE TRIGGER changes_are_never_deleted BEFORE DELETE ON changes BEGIN
    SELECT RAISE(ABORT, 'the history is never edited');
END

ALTER TABLE listings ADD COLUMN with_past INTEGER NOT NULL DEFAULT 1

ALTER TABLE listings ADD COLUMN run_after_pass INTEGER DEFAULT 0

ALTER TABLE records ADD COLUMN caveat TEXT NOT NULL DEFAULT ''

CREATE INDEX records_with_caveats ON records (listing_id) WHERE caveat != ''

-- A record that is a copy of another stands under that one's key.
CREATE TABLE record_entries (
    id INTEGER PRIMARY KEY,
    listing_id INTEGER NOT NULL REFERENCES documents, key TEXT NOT NULL, stands_under TEXT NOT NULL,
    number TEXT NOT NULL, title TEXT NOT NULL, sort_name TEXT NOT NULL, search_text TEXT NOT NULL,
    revision_label TEXT NOT NULL, issued_on TEXT NOT NULL, issuer_status TEXT NOT NULL, due_on TEXT NOT NULL,
    ball_in_court TEXT NOT NULL, discipline TEXT NOT NULL, category TEXT NOT NULL, web_page TEXT NOT NULL,
    UNIQUE (listing_id, key))

-- It also holds all that a log asks of an entry.
CREATE INDEX record_entries_by_head ON record_entries (
    listing_id, stands_under, key, sort_name, issuer_status, due_on, issued_on, revision_label, ball_in_court, discipline,
    category, title)

ALTER TABLE vendor_files ADD COLUMN obsolete INTEGER NOT NULL DEFAULT 0

ALTER TABLE vendor_files ADD COLUMN queued_in_pass INTEGER NOT NULL DEFAULT 0

CREATE INDEX vendor_files_obsolete ON vendor_files (document_id) WHERE obsolete

ALTER TABLE revisions ADD COLUMN marker TEXT NOT NULL DEFAULT ''

ALTER TABLE revisions ADD COLUMN backfilled INTEGER NOT NULL DEFAULT 0

UPDATE revisions SET marker = f.stored_marker FROM vendor_files f
    WHERE f.document_id = revisions.document_id AND current AND source != 'by_hand'

-- One is settled once a revision has its bytes. It gets a document when it is first queued.
CREATE TABLE past_versions (
    id INTEGER PRIMARY KEY,
    listing_id INTEGER NOT NULL REFERENCES documents, file_key TEXT NOT NULL, marker TEXT NOT NULL,
    rank INTEGER NOT NULL, locator BLOB NOT NULL, file_name TEXT NOT NULL, label TEXT NOT NULL, issued_on TEXT NOT NULL,
    document_id INTEGER UNIQUE REFERENCES documents, queued_in_pass INTEGER NOT NULL DEFAULT 0,
    settled INTEGER NOT NULL DEFAULT 0, absent INTEGER NOT NULL DEFAULT 0,
    UNIQUE (listing_id, file_key, marker))

CREATE INDEX past_versions_wanted ON past_versions (listing_id, file_key) WHERE NOT settled

-- A cursor of version 1 means something else to today's connectors.
UPDATE pulls SET progress = '' WHERE document_id IN (SELECT document_id FROM listings)

-- A finding has the error code 'finding', and is never live.
ALTER TABLE dead_letters ADD COLUMN finding_code TEXT

ALTER TABLE dead_letters ADD COLUMN finding_key TEXT

ALTER TABLE dead_letters ADD COLUMN revision_id INTEGER REFERENCES revisions

ALTER TABLE dead_letters ADD COLUMN assignee TEXT NOT NULL DEFAULT ''

CREATE INDEX findings ON dead_letters (document_id, finding_key) WHERE finding_key IS NOT NULL

-- What squeezed() makes of the number and the title.
UPDATE documents SET search_text = search_text || char(10)
    || replace(replace(replace(replace(lower(number), '-', ''), '.', ''), '_', ''), ' ', '') || char(10)
    || replace(replace(replace(lower(title), '-', ''), '.', ''), '_', '')

CREATE TABLE register_layouts (key TEXT PRIMARY KEY, choices TEXT NOT NULL) WITHOUT ROWID

CREATE TABLE notices (kind TEXT PRIMARY KEY, message TEXT NOT NULL, since INTEGER NOT NULL) WITHOUT ROWID

ALTER TABLE notices ADD COLUMN told INTEGER NOT NULL DEFAULT 0

CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE, format TEXT NOT NULL,
    variable TEXT NOT NULL, secret_storage TEXT NOT NULL, secret_key TEXT NOT NULL,
    sent_at INTEGER, problem TEXT NOT NULL DEFAULT '', not_before INTEGER)

CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    uuid TEXT NOT NULL, kind TEXT NOT NULL, count INTEGER NOT NULL, at INTEGER NOT NULL,
    title TEXT NOT NULL, text TEXT NOT NULL, items TEXT NOT NULL)

CREATE TABLE deliveries (
    alert_id INTEGER NOT NULL REFERENCES alerts, message_id INTEGER NOT NULL REFERENCES messages,
    refused INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (alert_id, message_id)) WITHOUT ROWID

CREATE TABLE incidents (
    scope TEXT PRIMARY KEY, cause TEXT NOT NULL, since INTEGER NOT NULL,
    message_id INTEGER REFERENCES messages) WITHOUT ROWID

-- It has one row. What happened before there were messages is no news.
CREATE TABLE news_told (event_id INTEGER NOT NULL, revision_id INTEGER NOT NULL)

INSERT INTO news_told
    VALUES ((SELECT coalesce(max(id), 0) FROM dead_letter_events), (SELECT coalesce(max(id), 0) FROM revisions))

ALTER TABLE documents ADD COLUMN received_at INTEGER

UPDATE documents SET received_at = (SELECT stored_at FROM revisions WHERE document_id = documents.id AND current)

DROP TRIGGER revision_added

CREATE TRIGGER revision_added AFTER INSERT ON revisions BEGIN
    UPDATE documents SET latest_sequence = NEW.sequence, received_at = iif(NEW.current, NEW.stored_at, received_at)
    WHERE id = NEW.document_id;
END

CREATE TRIGGER revision_changed AFTER UPDATE OF document_id, current, stored_at ON revisions BEGIN
    UPDATE documents SET received_at = (
        SELECT stored_at FROM revisions WHERE document_id = documents.id AND current LIMIT 1)
    WHERE id IN (OLD.document_id, NEW.document_id);
END

-- An index for each order of a list. See ListQuery.
CREATE INDEX documents_by_sort_name ON documents (sort_name, project)

CREATE INDEX documents_by_title ON documents (title COLLATE NOCASE)

CREATE INDEX documents_by_label ON documents (revision_label COLLATE NOCASE)

CREATE INDEX documents_by_issuer_status ON documents (issuer_status COLLATE NOCASE)

CREATE INDEX documents_by_host ON documents (host)

CREATE INDEX documents_by_link ON documents (url)

DROP INDEX vendor_files_by_url

CREATE INDEX documents_by_arrival ON documents (received_at)

CREATE INDEX documents_by_check_time ON documents (last_checked_at)

-- These two hold all that a log asks of a document, and nothing that a pull changes. A search reads the second.
CREATE INDEX documents_by_type ON documents (
    type, sort_name, project, id, kind, presence, listed, suspended, account_id, issuer_status, due_on, issued_on,
    revision_label, ball_in_court, discipline, category, title)

CREATE INDEX documents_by_due_date ON documents (
    type, (CASE due_on WHEN '' THEN 'none' ELSE due_on END), sort_name, project, kind, presence, listed, suspended, issuer_status, due_on, search_text)

CREATE INDEX documents_unchecked ON documents (last_checked_at) WHERE last_checked_at IS NULL AND NOT failing

CREATE INDEX documents_unlisted ON documents (listed) WHERE NOT listed

CREATE INDEX documents_stopped ON documents (pulling) WHERE NOT pulling

CREATE INDEX documents_of_the_past ON documents (kind) WHERE kind = 'past_version'

CREATE INDEX record_entries_by_status ON record_entries (issuer_status COLLATE NOCASE)

CREATE INDEX revisions_by_document ON revisions (document_id, sequence, stored_at, backfilled, current)

CREATE INDEX revisions_backfilled ON revisions (document_id) WHERE backfilled

CREATE INDEX revisions_by_label ON revisions (label COLLATE NOCASE)

CREATE INDEX revisions_by_issue ON revisions (issued_on)

CREATE INDEX dead_letters_by_document ON dead_letters (document_id)

CREATE INDEX dead_letters_by_age ON dead_letters (first_failed_at DESC)

CREATE INDEX dead_letters_by_failure ON dead_letters (failed_at)

CREATE INDEX dead_letters_by_exception ON dead_letters (exception)

CREATE INDEX dead_letters_by_attempts ON dead_letters (attempt_count)

CREATE INDEX dead_letters_by_assignee ON dead_letters (assignee COLLATE NOCASE)

-- Copies of its document's, so that one index answers for the filters and the groups.
ALTER TABLE dead_letters ADD COLUMN document_project TEXT

ALTER TABLE dead_letters ADD COLUMN document_type TEXT

ALTER TABLE dead_letters ADD COLUMN document_account INTEGER

DROP INDEX dead_letters_by_state

UPDATE dead_letters SET (document_project, document_type, document_account) = (
    SELECT project, type, account_id FROM documents WHERE id = document_id)

CREATE INDEX dead_letters_by_state ON dead_letters (
    state, error_code, obstacle, finding_code, document_project, document_type, document_account, document_id,
    first_failed_at, assignee)

CREATE TRIGGER dead_letter_filed AFTER INSERT ON dead_letters BEGIN
    UPDATE dead_letters SET (document_project, document_type, document_account) = (
        SELECT project, type, account_id FROM documents WHERE id = NEW.document_id) WHERE id = NEW.id;
    INSERT INTO search_texts (document_id) VALUES (NEW.document_id);
END

CREATE TRIGGER dead_letter_refiled AFTER UPDATE OF document_id, exception, error_code, finding_code ON dead_letters
WHEN (NEW.document_id, NEW.exception, NEW.error_code, NEW.finding_code)
    IS NOT (OLD.document_id, OLD.exception, OLD.error_code, OLD.finding_code) BEGIN
    UPDATE dead_letters SET (document_project, document_type, document_account) = (
        SELECT project, type, account_id FROM documents WHERE id = NEW.document_id) WHERE id = NEW.id;
    INSERT INTO search_texts (document_id) VALUES (NEW.document_id);
END

CREATE TRIGGER document_refiled AFTER UPDATE OF project, type, account_id ON documents
WHEN (NEW.project, NEW.type, NEW.account_id) IS NOT (OLD.project, OLD.type, OLD.account_id) BEGIN
    UPDATE dead_letters SET (document_project, document_type, document_account) = (NEW.project, NEW.type, NEW.account_id)
    WHERE document_id = NEW.id;
END

-- A row for each time that a document got a new text to be found by. See SearchIndex.
CREATE TABLE search_texts (id INTEGER PRIMARY KEY, document_id INTEGER NOT NULL)

CREATE TRIGGER document_reworded AFTER UPDATE OF search_text ON documents WHEN NEW.search_text != OLD.search_text BEGIN
    INSERT INTO search_texts (document_id) VALUES (NEW.id);
END

-- It has one row: the last text that the index has, and the last document whose first text is noted. A trigger for that
-- would double the cost of adding a document.
CREATE TABLE search_progress (text_id INTEGER NOT NULL, document_id INTEGER NOT NULL)

INSERT INTO search_progress VALUES (0, 0)

CREATE VIRTUAL TABLE search_index USING fts5 (
    text, content = '', detail = none, tokenize = 'trigram case_sensitive 1')

CREATE VIRTUAL TABLE search_grams USING fts5vocab (search_index, instance)
)sql";

constexpr std::array allMigrations{version1, version2};

} // namespace

std::span<const Migration> migrations()
{
    return allMigrations;
}

void migrate(Database& database, std::span<const Migration> steps)
{
    database.transact(
        [&] {
            // Asked within the transaction, as another process may just have migrated.
            for (auto version = database.query(u"PRAGMA user_version"_s).one<std::size_t>(); version < steps.size();) {
                for (const QString& statement : QString::fromLatin1(steps[version]).split(u"\n\n"_s))
                    database.execute(statement.trimmed());
                database.execute(u"PRAGMA user_version = %1"_s.arg(++version));
            }
            database.execute(u"PRAGMA application_id = %1"_s.arg(applicationId));
        },
        Database::Commit::Durable);
}

} // namespace pulldesk
