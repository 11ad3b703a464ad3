#include "core/domain/History.h"

#include "core/domain/Document.h"
#include "core/domain/Text.h"

namespace pulldesk {
namespace {

QString describePresence(const Change& change)
{
    switch (fromKey<Presence>(change.to).value_or(Presence::Tracked)) {
    case Presence::Tracked:
        return change.from.isEmpty() ? Tr::tr("Added") : Tr::tr("Brought back");
    case Presence::Removed:
        return Tr::tr("Removed");
    case Presence::TakenBack:
        return Tr::tr("Taken back");
    case Presence::Merged:
        return Tr::tr("Merged into another document");
    }
    Q_UNREACHABLE();
}

} // namespace

QString keyOfSubject(Subject subject)
{
    return std::visit([](auto each) { return keyOf(each); }, subject);
}

QString displayName(Subject subject)
{
    if (const auto* field = std::get_if<Field>(&subject))
        return displayName(*field);
    constexpr std::array names{
        QT_TRANSLATE_NOOP("Pulldesk", "Pinned version"),
        QT_TRANSLATE_NOOP("Pulldesk", "Pulling"),
        QT_TRANSLATE_NOOP("Pulldesk", "On the lists"),
        QT_TRANSLATE_NOOP("Pulldesk", "Label of the stored file"),
        QT_TRANSLATE_NOOP("Pulldesk", "File supplied"),
        QT_TRANSLATE_NOOP("Pulldesk", "Merged with document"),
        QT_TRANSLATE_NOOP("Pulldesk", "Stored file handed over"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project name"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project merged"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project folder"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project closed"),
        QT_TRANSLATE_NOOP("Pulldesk", "Contact"),
        QT_TRANSLATE_NOOP("Pulldesk", "Chased"),
    };
    static_assert(names.size() == keysOf(Aspect{}).size());
    return Tr::tr(names.at(std::size_t(std::get<Aspect>(subject))));
}

QString Change::describe() const
{
    if (subject == Subject(Aspect::Presence))
        return describePresence(*this);
    if (subject == Subject(Aspect::Revision))
        return displayName(subject);
    if (from.isEmpty())
        return u"%1: %2"_s.arg(displayName(subject), to);
    return u"%1: %2 → %3"_s.arg(displayName(subject), from, to.isEmpty() ? Tr::tr("(empty)") : to);
}

QString Action::obstacleToUndo() const
{
    if (undone)
        return Tr::tr("\"%1\" has been undone already.").arg(summary);
    if (kind == ActionKind::File)
        return Tr::tr("A stored file is never deleted. To replace a wrong one, add the right file to its document.");
    if (kind == ActionKind::Chase)
        return Tr::tr("A letter cannot be taken back.");
    if (kind == ActionKind::Source)
        return Tr::tr("That change came from the document's source, so it cannot be undone here.");
    return {};
}

} // namespace pulldesk
