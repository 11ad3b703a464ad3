#include "core/domain/ControlCodes.h"

namespace pulldesk {

bool isControlCode(QChar character)
{
    const char16_t code = character.unicode();
    const bool turnsDirection = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return turnsDirection || character.category() == QChar::Other_Control;
}

QString withoutControlCodes(QString text)
{
    for (qsizetype i = 0; i < text.size(); ++i) {
        const QChar character = text.at(i);
        // A carriage return by itself would let what follows it write over the line.
        const bool isLayout =
            character == u'\t' || character == u'\n' || QStringView(text).sliced(i).startsWith(u"\r\n");
        if (!isLayout && isControlCode(character))
            text[i] = u' ';
    }
    return text;
}

} // namespace pulldesk
