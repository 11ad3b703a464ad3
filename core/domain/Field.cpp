#include "core/domain/Field.h"

#include "core/domain/Text.h"

namespace pulldesk {

QString displayName(Field field)
{
    constexpr std::array names{
        QT_TRANSLATE_NOOP("Pulldesk", "Link"),       QT_TRANSLATE_NOOP("Pulldesk", "Type"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project"),    QT_TRANSLATE_NOOP("Pulldesk", "Number"),
        QT_TRANSLATE_NOOP("Pulldesk", "Title"),      QT_TRANSLATE_NOOP("Pulldesk", "Revision"),
        QT_TRANSLATE_NOOP("Pulldesk", "Issued"),     QT_TRANSLATE_NOOP("Pulldesk", "Issuer's status"),
        QT_TRANSLATE_NOOP("Pulldesk", "Due"),        QT_TRANSLATE_NOOP("Pulldesk", "Ball in court"),
        QT_TRANSLATE_NOOP("Pulldesk", "Discipline"), QT_TRANSLATE_NOOP("Pulldesk", "Category"),
        QT_TRANSLATE_NOOP("Pulldesk", "Account"),    QT_TRANSLATE_NOOP("Pulldesk", "Schedule"),
    };
    static_assert(names.size() == keysOf(Field{}).size());
    return Tr::tr(names.at(std::size_t(field)));
}

} // namespace pulldesk
