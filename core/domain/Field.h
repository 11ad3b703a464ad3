#pragma once

#include "core/domain/Keys.h"

namespace pulldesk {

/// A detail of a document that a register's column can fill.
enum class Field {
    Url,
    Type,
    Project,
    Number,
    Title,
    RevisionLabel,
    IssuedOn,
    IssuerStatus,
    DueOn,
    BallInCourt,
    Discipline,
    Category,
    Account,
    Schedule,
};

/// As in a document's JSON.
constexpr auto keysOf(Field)
{
    return std::array{"url",       "document_type", "project", "number",        "title",      "revision_label",
                      "issued_on", "issuer_status", "due_on",  "ball_in_court", "discipline", "category",
                      "account",   "schedule"};
}

/// "Ball in court".
QString displayName(Field field);

} // namespace pulldesk
