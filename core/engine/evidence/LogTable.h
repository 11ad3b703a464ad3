#pragma once

#include "core/engine/evidence/Exports.h"

// The columns of a log, which the window and its export share.

namespace pulldesk {

enum class LogColumn {
    Number,
    Title,
    Project,
    Label,
    IssuedOn,
    Status,
    DueOn,
    Overdue,
    BallInCourt,
    Discipline,
    Category,
    Source,
    Files
};

constexpr auto keysOf(LogColumn)
{
    return std::array{"number",        "title",  "project", "revision_label", "issued_on",
                      "issuer_status", "due_on", "overdue", "ball_in_court",  "discipline",
                      "category",      "source", "files"};
}

QString displayName(LogColumn column);

/// As good as the worst of its files; none if it has none.
std::optional<Health> healthOfFiles(const RecordDetail& record);

QString logText(const RecordDetail& record, LogColumn column, const ClosedStatuses& closed, QDate today);

struct LogLayout
{
    QString title;
    QList<LogColumn> columns;
    ClosedStatuses closed;
};

Result<ExportReport> exportLog(Desk& desk, const QList<RecordId>& ids, const LogLayout& layout, const QString& path);

} // namespace pulldesk
