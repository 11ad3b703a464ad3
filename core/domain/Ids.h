#pragma once

#include <QHashFunctions>

#include <compare>

namespace pulldesk {

/// A row number that cannot be mixed up with that of another table.
template<typename Tag>
struct Id
{
    qint64 value = 0;

    friend auto operator<=>(const Id&, const Id&) = default;
    friend size_t qHash(Id id, size_t seed = 0) { return ::qHash(id.value, seed); }
};

using AccountId = Id<struct AccountTag>;
using ActionId = Id<struct ActionTag>;
using AttemptId = Id<struct AttemptTag>;
using DeadLetterId = Id<struct DeadLetterTag>;
using DocumentId = Id<struct DocumentTag>;
using EventId = Id<struct EventTag>;
using RevisionId = Id<struct RevisionTag>;

} // namespace pulldesk
