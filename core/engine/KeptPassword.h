#pragma once

#include "core/domain/Result.h"
#include "core/domain/Settings.h"

#include <functional>

class QObject;

namespace pulldesk {

class DataFolder;

/// Where the password of a proxy or a team's database is kept. Each password gets a new key, so that a running engine
/// notices the change.
struct PasswordEntry
{
    SecretStorage storage = SecretStorage::Keychain;
    QString key; ///< Empty for no password.
};

// Both call back unless `context` is gone, and at once if there is no password.

/// The entry is not used until the settings name it.
void storePassword(SecretStorage storage, const DataFolder& folder, const QString& password, QObject* context,
                   const std::function<void(const Result<PasswordEntry>&)>& done);
/// For an entry that the settings do not name. If that fails, it stays behind and is never read again.
void forgetPassword(
    const PasswordEntry& entry, const DataFolder& folder, QObject* context, const std::function<void()>& done = [] {});

} // namespace pulldesk
