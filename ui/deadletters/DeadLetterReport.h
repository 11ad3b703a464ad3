#pragma once

#include "core/engine/desk/Queries.h"
#include "ui/common/DetailPane.h"

namespace pulldesk::ui {

enum class Audience {
    Owner,
    Support, ///< Addresses lose their query, which may hold a signature, and what people wrote stays out.
};

Report describeDeadLetter(const DeadLetterDetail& detail, Audience audience);

/// The file that it is about; empty if none is stored.
QUrl fileOf(const DeadLetterDetail& detail);

} // namespace pulldesk::ui
