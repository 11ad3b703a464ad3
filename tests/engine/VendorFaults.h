#pragma once

#include "tests/support/ScriptedVendor.h"

namespace pulldesk::test {

inline bool isDownload(const demo::Request& request)
{
    return request.path() == "/objects/file";
}

inline std::function<bool(const demo::Request&)> endingIn(const QByteArray& pathEnd)
{
    return [pathEnd](const demo::Request& request) { return request.path().endsWith(pathEnd); };
}

/// Answers `status` to the requests that `applies` picks.
inline ScriptedVendor::Fault refusing(int status, const std::function<bool(const demo::Request&)>& applies)
{
    return [=](const demo::Request& request) {
        return applies(request) ? std::optional(demo::Reply{status}) : std::nullopt;
    };
}

} // namespace pulldesk::test
