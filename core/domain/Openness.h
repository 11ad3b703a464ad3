#pragma once

#include "core/domain/DocumentType.h"

#include <QMap>

namespace pulldesk {

/// Whether its records go to and fro until somebody closes them. One of another type is open while it is expected.
constexpr bool hasWorkflow(DocumentType type)
{
    return type == DocumentType::Rfi || type == DocumentType::Submittal || type == DocumentType::ChangeOrder
           || type == DocumentType::PayApp;
}

/// Which of the issuers' statuses mean that nothing is left to do. Each office has its own words, so this is a guess
/// that a person can overrule. In doubt a record is open, as it then stays in sight.
struct ClosedStatuses
{
    QMap<QString, bool> chosen; ///< By case-folded status.

    bool contains(const QString& status) const;

    friend bool operator==(const ClosedStatuses&, const ClosedStatuses&) = default;
};

} // namespace pulldesk
