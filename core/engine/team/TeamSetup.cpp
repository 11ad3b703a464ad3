#include "core/engine/team/TeamSetup.h"

#include "core/accounts/Futures.h"
#include "core/accounts/SecretStore.h"
#include "core/engine/Workers.h"
#include "core/engine/team/TeamLink.h"

namespace pulldesk {

void unlockTeam(const DataFolder& folder, QObject* context, const std::function<void(const QString&)>& done)
{
    const QString given = teamPasswordFromEnvironment();
    folder.teamSession()->startOver(given);
    // A link that is damaged is for DataFolder::prepare() to report.
    const auto link = folder.isInTeam() ? TeamLink::read(folder.teamPath()) : TeamLink();
    if (!link || link->password.key.isEmpty() || !given.isEmpty())
        return done({});

    const auto secrets = makeSecretStore(link->password.storage, folder.path());
    whenFinished(
        secrets->read(link->password.key), context, [secrets, folder, done](const Result<QByteArray>& password) {
            if (password)
                folder.teamSession()->startOver(QString::fromUtf8(*password));
            done(password ? QString() : Tr::tr("The team's password cannot be read. %1").arg(password.error().message));
        });
}

void changeTeam(const DataFolder& folder, const TeamRequest& request, QObject* context,
                const std::function<void(const Result<TeamOutcome>&)>& done)
{
    auto* workers = new Workers(Workers::Threads::One, context);
    const auto finish = [workers, done](const Result<TeamOutcome>& outcome) {
        workers->deleteLater();
        done(outcome);
    };
    const auto fail = [finish](const QString& message) { finish(Error{message}); };

    const auto change = [=](const Result<PasswordEntry>& kept) {
        if (!kept)
            return fail(Tr::tr("Nothing was changed, as the password cannot be kept. %1").arg(kept.error().message));
        const auto conclude = [=](const Result<TeamOutcome>& outcome) {
            forgetPassword(outcome ? outcome->droppedPassword : *kept, folder, context, [=] { finish(outcome); });
        };
        workers->run([=] { return changeMembership(folder, request, *kept, SystemClock()); }, context, conclude, fail);
    };
    const auto keepPassword = [=](const Result<SecretStorage>& storage) {
        if (storage)
            storePassword(*storage, folder, request.password, context, change);
        else
            finish(storage.error());
    };
    workers->run([=] { return checkMembershipChange(folder, request); }, context, keepPassword, fail);
}

} // namespace pulldesk
