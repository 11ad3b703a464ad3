#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/domain/Alert.h"
#include "core/domain/Attempt.h"
#include "core/domain/History.h"
#include "core/domain/Project.h"
#include "core/domain/Views.h"
#include "core/domain/Watch.h"
#include "core/engine/desk/Queries.h"
#include "core/engine/evidence/Backup.h"
#include "core/retry/RetryPolicy.h"

#include <QJsonObject>

// Scripts depend on these records. Fields may be added, but never renamed or removed.

namespace pulldesk::cli {

QJsonObject documentJson(const Document& document);
QJsonObject documentRowJson(const DocumentRow& row);
QJsonObject recordJson(const RecordDetail& record);
QJsonObject attemptJson(const Attempt& attempt);
QJsonObject revisionJson(const Revision& revision, const ArchiveFolder& archive);
QJsonObject changeJson(const Change& change);
QJsonObject actionJson(const Action& action);
QJsonObject historyEntryJson(const HistoryEntry& entry);
QJsonObject projectJson(const Project& project);
QJsonObject deadLetterJson(const DeadLetterRow& row);
QJsonObject eventJson(const DeadLetterEvent& event);
QJsonObject holdJson(const Hold& hold);
QJsonObject memberJson(const Member& member);
QJsonObject noticeJson(const Notice& notice);
QJsonObject tallyJson(const Tally& tally);
QJsonObject policyJson(DocumentType type, const RetryPolicy& policy);
QJsonObject accountJson(const Account& account);
QJsonObject watchJson(const Watch& watch, const QString& accountName);
QJsonObject alertJson(const Alert& alert);
QJsonObject backupJson(const BackupSummary& backup);

} // namespace pulldesk::cli
