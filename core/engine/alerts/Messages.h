#pragma once

#include "core/domain/Alert.h"
#include "core/domain/Views.h"

namespace pulldesk {

// The words of each message. Whatever came from outside is put on one line, cut short, and has lost its links'
// signatures by the time it is in one.

/// A message counts everything, and lists so many.
constexpr int mostMessageItems = 100;
constexpr qsizetype longestMessageText = 560;
constexpr qsizetype longestItemText = 200;

struct Arrival
{
    Document document;
    Revision revision;
};

Message deadLettersMessage(const QList<DeadLetterGroup>& causes, const QList<DeadLetterRow>& first, Instant now);
Message arrivalsMessage(News news, const QList<Arrival>& first, Instant now);
Message incidentMessage(const QList<Hold>& holds, Instant now);
Message recoveredMessage(const QList<Incident>& incidents, Instant now);
Message noticeMessage(const Notice& notice, Instant now);
Message testMessage(Instant now);

/// For people who are not at this computer.
QString publicText(const QString& text, qsizetype longest = longestMessageText);

} // namespace pulldesk
