#pragma once

#include "core/domain/Project.h"
#include "core/engine/desk/AccountCommands.h"
#include "core/engine/desk/WatchCommands.h"

namespace pulldesk {

/// A set-up as its file has it. Accounts go by name; ids and secret keys are not part of it.
struct SetupFile
{
    struct Watched
    {
        QString account;
        WatchRequest request;
    };

    struct Tracked
    {
        QString account; ///< Empty for none.
        DocumentDetails details;
    };

    Settings settings;
    QList<std::pair<DocumentType, RetryPolicy>> policies;
    QList<Account> accounts;
    QList<Watched> watches;
    QList<Tracked> documents;
    QList<Project> projects; ///< Those that have more than a name.

    QByteArray toJson() const;
    /// Settings that the file lacks are those of `present`. An error says where in the file the fault is.
    static Result<SetupFile> fromJson(const QByteArray& json, const Settings& present);
};

} // namespace pulldesk
