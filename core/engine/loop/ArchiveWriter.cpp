#include "core/engine/loop/ArchiveWriter.h"

#include "core/archive/ArchiveClaim.h"

#include <QUuid>

namespace pulldesk {

ArchiveWriter::ArchiveWriter(LoopContext& context, ArchiveMonitor& archive)
    : m_context(context)
    , m_archive(archive)
    , m_databaseLog(context.stores.database.logPath())
{
}

void ArchiveWriter::plan(qsizetype count, Renames renames, std::function<void(const QList<PlaceResult>&)> record)
{
    m_count = count;
    m_renames = std::move(renames);
    m_record = std::move(record);
    m_write = QUuid::createUuid().toString(QUuid::Id128);
    m_context.stores.settings.setMemo(Memo::ArchiveWrite, m_write);
}

void ArchiveWriter::dispatch()
{
    if (!m_renames)
        return;
    if (!m_placer || m_placer->archive() != m_context.archive)
        m_placer = std::make_shared<Placer>(m_context.archive, m_context.fence());

    const auto work = [renames = std::exchange(m_renames, {}), count = m_count, log = m_databaseLog,
                       archive = m_context.archive, placer = m_placer, dataDir = m_context.folder.path(),
                       write = m_write, now = m_context.now()]() -> Written {
        // The intent must be on disk before any rename. A durable commit would have every transfer wait for that.
        if (const auto flushed = log.isEmpty() ? StorageResult() : flushFiles({log}); !flushed)
            throw StoreError(Tr::tr("The database failed: %1").arg(flushed.error().message), false);
        const auto there = archive.checkIsThere();
        const auto identity = there ? archive.takeIdentity() : there.error();
        if (!identity)
            return {.results = {count, {PlaceResult::Status::Fault, identity.error()}}};
        ArchiveClaim(archive, dataDir).signWrite(write, now);
        return {archive, *identity, renames(*placer)};
    };
    m_context.workers.run(work, this, [this](const Written& written) {
        m_written = written;
        m_context.wake();
    });
}

void ArchiveWriter::recordFinishedWork()
{
    const auto written = std::exchange(m_written, std::nullopt);
    if (!written)
        return;
    if (written->archive == m_context.archive && m_context.archive.identity().isEmpty())
        m_archive.adopt({.root = written->archive.root(), .identity = written->identity});
    std::exchange(m_record, {})(written->results);
}

} // namespace pulldesk
