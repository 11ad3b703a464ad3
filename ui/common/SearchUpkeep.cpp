#include "ui/common/SearchUpkeep.h"

namespace pulldesk::ui {
namespace {

// The window's first answers, and those to a change, come first.
constexpr Duration restAfterChange = 3s;
// Other writers get their turn.
constexpr Duration restBetweenSteps = 200ms;

} // namespace

SearchUpkeep::SearchUpkeep(Backend& backend, QObject* parent)
    : QObject(parent)
    , m_desk(backend.folder(), backend.clock())
{
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &SearchUpkeep::catchUp);
    for (const auto signal : {&Backend::changed, &Backend::commandDone})
        connect(&backend, signal, this, [this] { lookSoon(restAfterChange); });
    lookSoon(restAfterChange);
}

void SearchUpkeep::lookSoon(Duration delay)
{
    if (!m_rest.isActive() || m_rest.remainingTimeAsDuration() > delay)
        m_rest.start(delay);
}

void SearchUpkeep::catchUp()
{
    if (m_desk.pending() > 0)
        return lookSoon(restAfterChange);
    const auto step = [this](Desk& desk) {
        return [this, isDone = desk.catchUpSearch()] {
            if (!isDone)
                lookSoon(restBetweenSteps);
        };
    };
    // Searches are right without it, and the window's own queries report a fault of the database.
    m_desk.post(step, this, [](const QString&) {});
}

} // namespace pulldesk::ui
