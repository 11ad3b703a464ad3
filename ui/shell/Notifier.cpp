#include "ui/shell/Notifier.h"

namespace pulldesk::ui {
namespace {

// The engine starts before the tray does.
constexpr Duration headStartOfEngine = 30s;
constexpr qsizetype mostMessagesShown = 3;

/// The most pressing first.
qsizetype urgencyOf(const Message& message)
{
    using enum MessageKind;
    return QList{Incident, DeadLetters, Notice, Recovered, Arrivals}.indexOf(message.kind);
}

PageId pageFor(MessageKind kind)
{
    if (kind == MessageKind::DeadLetters)
        return PageId::DeadLetters;
    return kind == MessageKind::Incident || kind == MessageKind::Recovered ? PageId::Activity : PageId::Overview;
}

} // namespace

Notifier::Notifier(Backend& backend, QObject* parent)
    : QObject(parent)
    , m_live(backend, nullptr, this)
{
    m_live.ask(
        [since = backend.now() - headStartOfEngine](Desk& desk) {
            const MessageId latest = desk.alerts.latestMessage();
            QList<Message> messages = desk.alerts.messagesOfNote(since);
            messages.removeIf([latest](const Message& message) { return message.id > latest; });
            return std::pair(latest, messages);
        },
        [this](const std::pair<MessageId, QList<Message>>& found) {
            followFrom(found.first);
            show(found.second);
        });
}

void Notifier::followFrom(MessageId last)
{
    m_live.ask([last](Desk& desk) { return desk.alerts.messagesAfter(last); },
               [this](const QList<Message>& messages) {
                   if (!messages.isEmpty())
                       followFrom(messages.constLast().id);
                   show(messages);
               });
}

// A notification replaces the one before it, so messages that come together share one.
void Notifier::show(QList<Message> messages)
{
    if (messages.isEmpty())
        return;
    std::ranges::stable_sort(messages, {}, urgencyOf);
    QStringList texts;
    for (const Message& message : messages.mid(0, mostMessagesShown))
        texts << message.text;
    emit notified(messages.constFirst().title, texts.join(u'\n'), pageFor(messages.constFirst().kind));
}

} // namespace pulldesk::ui
