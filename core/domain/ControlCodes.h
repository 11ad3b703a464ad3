#pragma once

#include <QString>

namespace pulldesk {

/// Whether a terminal or a viewer would obey the character and not show it: the C0 and C1 codes, DEL, and those that
/// turn the direction of writing.
bool isControlCode(QChar character);

/// Text fit for any output. Tabs and line ends stay; every other control code becomes a space.
QString withoutControlCodes(QString text);

} // namespace pulldesk
