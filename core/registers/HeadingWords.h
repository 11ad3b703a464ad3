#pragma once

#include "core/registers/Headings.h"

namespace pulldesk {

/// One word of a heading as the vocabulary spells it: "drawing" for "drg". Empty for a word such as "of".
QString usualForm(const QString& word);

/// Looks up a headingKey() in the vocabulary.
std::optional<Heading> headingWithKey(const QString& key);

} // namespace pulldesk
