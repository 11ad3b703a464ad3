#include "app/common/Demo.h"

#include "app/demo/RegisterFacts.h"
#include "app/demo/vendors/SimulatedSignIn.h"
#include "core/accounts/AccountSecrets.h"
#include "core/accounts/FileSecretStore.h"
#include "core/accounts/Futures.h"
#include "core/accounts/TokenSet.h"
#include "core/domain/Text.h"
#include "core/engine/Desk.h"

#include <QDir>

namespace pulldesk {
namespace {

Result<void> chooseDemoSettings(Desk& desk)
{
    // Nothing of the demo leaves this computer, or touches its keychain.
    Settings settings = desk.settings.current();
    settings.proxy.mode = ProxyChoice::Mode::None;
    settings.secretStorage = SecretStorage::File;
    if (const auto saved = desk.settings.save(settings); !saved)
        return saved.error();
    QList<std::pair<DocumentType, RetryPolicy>> policies;
    for (const DocumentType type : allOf<DocumentType>())
        policies.emplace_back(type, *RetryPolicy::create({.maxAttempts = 4, .baseDelay = 1500ms}));
    return desk.settings.savePolicies(policies);
}

Result<void> addDemoContacts(Desk& desk)
{
    for (const Project& project : desk.queries.projectDetails()) {
        if (const auto edited = desk.projects.edit(project.name, {.contacts = demo::contactsOf(project.name)}); !edited)
            return edited.error();
    }
    return {};
}

} // namespace

Demo::Demo(const QString& dataDir, const Clock& clock)
    : m_scratch(dataDir.isEmpty() ? std::make_unique<QTemporaryDir>(QDir::temp().filePath(u"pulldesk-demo-XXXXXX"_s))
                                  : nullptr)
    , m_folder(m_scratch ? m_scratch->path() : dataDir)
    , m_links(clock)
    , m_vendors(clock)
{
}

Result<std::unique_ptr<Demo>> Demo::start(const QString& dataDir, const Clock& clock)
{
    if (!dataDir.isEmpty() && !QDir(dataDir).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
        return Error{
            Tr::tr("The demo needs an empty data folder, so that it cannot mix with real documents; %1 is not empty.")
                .arg(QDir::toNativeSeparators(dataDir))};
    }
    std::unique_ptr<Demo> demo(new Demo(dataDir, clock));
    if (demo->m_scratch && !demo->m_scratch->isValid())
        return Error{Tr::tr("No scratch folder could be made for the demo: %1.").arg(demo->m_scratch->errorString())};
    if (!demo->m_links.isListening() || !demo->m_vendors.isListening())
        return Error{Tr::tr("The demo vendor could not listen on this computer's loopback address.")};
    if (const auto prepared = demo->m_folder.prepare(); !prepared)
        return Error{prepared.error().message};
    if (const auto seeded = demo->seed(clock); !seeded)
        return seeded.error();
    return demo;
}

Result<void> Demo::seed(const Clock& clock)
{
    Desk desk(m_folder, clock);
    if (auto chosen = chooseDemoSettings(desk); !chosen)
        return chosen;
    if (const auto imported = desk.imports.importRegister({m_links.documents()}, {}, ImportCommands::Run::Real,
                                                          Tr::tr("the demo's register"));
        !imported)
        return imported.error();
    for (const demo::SignedInAccount& account : m_vendors.accounts()) {
        if (auto added = addAccount(desk, account, clock.now()); !added)
            return added;
    }
    if (auto added = addDemoContacts(desk); !added)
        return added;
    const auto queued = desk.queue.pullEverything();
    if (!queued)
        return queued.error();
    m_documents = *queued;
    return {};
}

Result<void> Demo::addAccount(Desk& desk, const demo::SignedInAccount& signedIn, Instant now) const
{
    const auto account = desk.accounts.save(signedIn.account);
    if (!account)
        return account.error();

    // Unlike a keychain, a file needs no event loop, and so may be waited for.
    FileSecretStore secrets(m_folder.path());
    const TokenSet tokens{signedIn.accessToken.toUtf8(), signedIn.refreshToken.toUtf8(), now, 1h};
    for (QFuture<Result<void>> writing :
         {saveClientSecret(secrets, *account, demo::SimulatedSignIn::clientSecret().toUtf8()),
          secrets.write(entryName(*account, SecretKind::SignIn), tokens.serialized())}) {
        writing.waitForFinished();
        if (auto written = outcomeOf(writing); !written)
            return written;
    }

    for (const demo::WatchedProject& watched : signedIn.watches) {
        WatchRequest request{.account = account->id, .project = watched.project, .schedule = watched.schedule};
        for (const DocumentType type : watched.types)
            request.rules.insert(type, {});
        if (const auto saved = desk.watches.save(request); !saved)
            return saved.error();
    }
    return {};
}

} // namespace pulldesk
