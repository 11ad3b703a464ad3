#include "app/common/Demo.h"

#include "core/domain/Text.h"
#include "core/engine/Desk.h"

#include <QDir>

namespace pulldesk {

Demo::Demo(const QString& dataDir)
    : m_scratch(dataDir.isEmpty() ? std::make_unique<QTemporaryDir>(QDir::temp().filePath(u"pulldesk-demo-XXXXXX"_s))
                                  : nullptr)
    , m_folder(m_scratch ? m_scratch->path() : dataDir)
{
}

Result<std::unique_ptr<Demo>> Demo::start(const QString& dataDir)
{
    if (!dataDir.isEmpty() && !QDir(dataDir).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot)) {
        return Error{
            Tr::tr("The demo needs an empty data folder, so that it cannot mix with real documents; %1 is not empty.")
                .arg(QDir::toNativeSeparators(dataDir))};
    }
    std::unique_ptr<Demo> demo(new Demo(dataDir));
    if (demo->m_scratch && !demo->m_scratch->isValid())
        return Error{Tr::tr("No scratch folder could be made for the demo: %1.").arg(demo->m_scratch->errorString())};
    if (!demo->m_vendor.isListening())
        return Error{Tr::tr("The demo vendor could not listen on this computer's loopback address.")};
    if (const auto prepared = demo->m_folder.prepare(); !prepared)
        return Error{prepared.error().message};
    if (const auto tracked = demo->track(); !tracked)
        return tracked.error();
    return demo;
}

Result<void> Demo::track()
{
    const SystemClock clock;
    Desk desk(m_folder, clock);

    // Nothing of the demo leaves this computer, or touches its keychain.
    Settings settings = desk.settings.current();
    settings.proxy.mode = ProxyChoice::Mode::None;
    settings.secretStorage = SecretStorage::File;
    QList<std::pair<DocumentType, RetryPolicy>> policies;
    for (const DocumentType type : allOf<DocumentType>())
        policies.emplace_back(type, *RetryPolicy::create({.maxAttempts = 4, .baseDelay = 1500ms}));
    if (const auto saved = desk.settings.save(settings); !saved)
        return saved.error();
    if (auto saved = desk.settings.savePolicies(policies); !saved)
        return saved;

    if (const auto imported = desk.imports.importRegister({m_vendor.documents()}, {}, ImportCommands::Run::Real,
                                                          Tr::tr("the demo's register"));
        !imported)
        return imported.error();
    const auto queued = desk.queue.pullEverything();
    if (!queued)
        return queued.error();
    m_documents = *queued;
    return {};
}

} // namespace pulldesk
