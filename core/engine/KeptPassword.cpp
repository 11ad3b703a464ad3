#include "core/engine/KeptPassword.h"

#include "core/accounts/Futures.h"
#include "core/accounts/SecretStore.h"
#include "core/engine/DataFolder.h"

#include <QUuid>

namespace pulldesk {

void storePassword(SecretStorage storage, const DataFolder& folder, const QString& password, QObject* context,
                   const std::function<void(const Result<PasswordEntry>&)>& done)
{
    if (password.isEmpty())
        return done(PasswordEntry{storage});
    const PasswordEntry entry{storage, "password-"_L1 + QUuid::createUuid().toString(QUuid::Id128)};
    const auto secrets = makeSecretStore(storage, folder.path());
    whenFinished(secrets->write(entry.key, password.toUtf8()), context,
                 [secrets, entry, done](const Result<void>& written) {
                     done(written ? Result<PasswordEntry>(entry) : written.error());
                 });
}

void forgetPassword(const PasswordEntry& entry, const DataFolder& folder, QObject* context,
                    const std::function<void()>& done)
{
    if (entry.key.isEmpty())
        return done();
    const auto secrets = makeSecretStore(entry.storage, folder.path());
    whenFinished(secrets->remove(entry.key), context, [secrets, done](const Result<void>&) { done(); });
}

} // namespace pulldesk
