#pragma once

#include "core/domain/DocumentType.h"
#include "core/retry/RetryPolicy.h"

namespace pulldesk {

/// The retry policy of each document type.
class Policies
{
public:
    const RetryPolicy& operator[](DocumentType type) const { return m_policies.at(std::size_t(type)); }
    RetryPolicy& operator[](DocumentType type) { return m_policies.at(std::size_t(type)); }

    friend bool operator==(const Policies&, const Policies&) = default;

private:
    std::array<RetryPolicy, keysOf(DocumentType{}).size()> m_policies;
};

} // namespace pulldesk
