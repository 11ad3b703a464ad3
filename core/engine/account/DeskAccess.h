#pragma once

#include "core/domain/Result.h"

#include <functional>
#include <memory>

class QObject;

namespace pulldesk {

class Desk;

/// The way to a desk that may be on another thread.
struct DeskAccess
{
    using Job = std::function<Result<void>(Desk&)>;
    using Done = std::function<void(const Result<void>&)>;

    /// Runs jobs in the order given. `done` gets what the job returns or throws, on the caller's thread, at once or
    /// later, unless `context` is gone.
    std::function<void(const Job& job, QObject* context, const Done& done)> post;

    /// For a desk on the caller's thread, which must outlive every use.
    static DeskAccess direct(Desk& desk)
    {
        return {[&desk](const Job& job, QObject* /*context*/, const Done& done) {
            Result<void> result;
            try {
                result = job(desk);
            } catch (const std::exception& error) {
                result = Error{QString::fromUtf8(error.what())};
            }
            done(result);
        }};
    }

    /// Posts a job that has a value.
    template<typename T>
    void ask(const std::function<Result<T>(Desk&)>& job, QObject* context,
             const std::function<void(const Result<T>&)>& done) const
    {
        const auto answer = std::make_shared<Result<T>>(Error{});
        const auto keep = [job, answer](Desk& desk) {
            *answer = job(desk);
            return Result<void>();
        };
        post(keep, context, [done, answer](const Result<void>& ran) { done(ran ? *answer : ran.error()); });
    }
};

} // namespace pulldesk
