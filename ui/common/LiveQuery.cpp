#include "ui/common/LiveQuery.h"

#include <QEvent>
#include <QWidget>

namespace pulldesk::ui {
namespace {

constexpr Duration leastRest = 150ms;
constexpr Duration longestRest = 2s;
constexpr int restPerCost = 8;
// A hidden page asks once, after the first page has had its turn, so that it has rows to show when it is opened.
constexpr Duration firstLookAfter = 2s;

} // namespace

LiveQuery::LiveQuery(Backend& backend, QWidget* shownIn, QObject* parent)
    : QObject(parent ? parent : &backend)
    , m_backend(backend)
    , m_shownIn(shownIn)
{
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, &LiveQuery::send);
    connect(&backend, &Backend::aged, this, &LiveQuery::refreshSoon);
    connect(&backend, &Backend::minuteChanged, this, &LiveQuery::showAgain);
    connect(&backend, &Backend::changed, this, &LiveQuery::refreshSoon);
    connect(&backend, &Backend::commandDone, this, &LiveQuery::refreshNow);
    if (!shownIn)
        return;
    shownIn->installEventFilter(this);
    QTimer::singleShot(firstLookAfter, this, [this] {
        if (!m_cost.isValid() && m_job)
            post();
    });
}

bool LiveQuery::isBehind() const
{
    return isWanted() && (m_stale || m_waiting);
}

bool LiveQuery::isWanted() const
{
    return m_job && (!m_shownIn || m_shownIn->isVisible());
}

void LiveQuery::clear()
{
    ++m_question;
    m_job = {};
    m_showAnswer = {};
}

void LiveQuery::refreshNow()
{
    m_stale = m_urgent = true;
    send();
}

// What it says of times and ages is worded for the present minute.
void LiveQuery::showAgain()
{
    if (const auto showAnswer = m_showAnswer; showAnswer && !m_stale && !m_waiting)
        showAnswer();
}

void LiveQuery::refreshSoon()
{
    m_stale = true;
    if (!m_rest.isActive())
        send();
}

void LiveQuery::retry()
{
    m_stale = true;
    m_rest.start(longestRest);
}

bool LiveQuery::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Show)
        QMetaObject::invokeMethod(this, &LiveQuery::catchUp, Qt::QueuedConnection);
    return QObject::eventFilter(watched, event);
}

void LiveQuery::catchUp()
{
    if (m_stale && !m_waiting && isWanted())
        emit catchingUp();
    send();
}

void LiveQuery::send()
{
    if (m_stale && !m_waiting && isWanted())
        post();
}

void LiveQuery::post()
{
    m_stale = m_urgent = false;
    m_waiting = true;
    m_cost.start();
    const auto show = [this, question = m_question](const std::function<void()>& showAnswer) {
        m_waiting = false;
        m_rest.start(std::clamp(restPerCost * Duration(m_cost.elapsed()), leastRest, longestRest));
        // An answer from before a command would show its rows again for a moment.
        if (question == m_question && !m_urgent) {
            m_showAnswer = m_backend.isInTeam() ? showAnswer : nullptr;
            showAnswer();
        }
        if (m_urgent)
            send();
    };
    m_backend.read(m_job, this, show, [this] {
        m_waiting = false;
        retry();
        emit failed();
    });
}

} // namespace pulldesk::ui
