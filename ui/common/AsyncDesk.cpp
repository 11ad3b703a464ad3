#include "ui/common/AsyncDesk.h"

#include <QElapsedTimer>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace pulldesk::ui {
namespace {

/// Left to itself, glibc raises these bounds after the first large query, and then keeps all such memory.
void boundFreedMemory()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 128 * 1024);
    mallopt(M_TRIM_THRESHOLD, 1024 * 1024);
#endif
}

/// glibc keeps what a large job has freed, for each thread apart.
void returnFreedMemory([[maybe_unused]] const QElapsedTimer& job)
{
#ifdef __GLIBC__
    constexpr Duration largeJob = 200ms;
    if (Duration(job.elapsed()) > largeJob)
        malloc_trim(0);
#endif
}

} // namespace

AsyncDesk::AsyncDesk(DataFolder folder, const Clock& clock)
    : m_folder(std::move(folder))
    , m_clock(clock)
{
    boundFreedMemory();
}

AsyncDesk::~AsyncDesk()
{
    m_workers.run([desk = m_desk] { desk->reset(); });
}

void AsyncDesk::post(Job job, QObject* context, const Workers::OnError& onError)
{
    const auto work = [desk = m_desk, folder = m_folder, &clock = m_clock, actor = m_actor, job = std::move(job)] {
        QElapsedTimer elapsed;
        elapsed.start();
        std::function<void()> reply = job(*desk ? **desk : desk->emplace(folder, clock, actor));
        returnFreedMemory(elapsed);
        return reply;
    };
    m_workers.run(
        work, context, [](const std::function<void()>& reply) { reply(); }, onError);
}

} // namespace pulldesk::ui
