#pragma once

#include "core/store/Database.h"

// Text as it is kept for searching and sorting, and the conditions that search it.

namespace pulldesk {

/// Without case and accents.
QString searchable(const QString& text);

/// The last two lines of a search text: a number and a title without the marks that people leave out, so that "a101"
/// finds "A-101".
QString squeezed(const QString& number, const QString& title);

QStringList wordsOf(const QString& text);

/// For `GLOB`, which finds `word` anywhere in a text faster than instr() does.
QString globFor(QString word);

/// As it is typed, squeezed, and with more or fewer zeros before its number: "rfi-47" is also "rfi047".
QStringList spellingsOf(const QString& word);

/// Every word of `text` must occur in `column`, in one of its spellings.
void addWords(Conditions& where, const QString& column, const QString& text);

/// Sorts "RFI 9" before "RFI 10", by putting its length before each run of digits.
QString sortName(const QString& text);

} // namespace pulldesk
