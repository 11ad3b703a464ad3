#include "core/engine/alerts/Formats.h"

#include "core/domain/Text.h"
#include "core/engine/alerts/Messages.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <QSysInfo>
#include <QTimeZone>

namespace pulldesk {
namespace {

constexpr qsizetype mostChatLines = 10;

// Slack takes 3000 characters in a block, and an escape makes five of one. Teams takes 28 KB in all.
static_assert(5 * longestMessageText <= 3000);
static_assert(5 * (longestMessageText + mostChatLines * longestItemText) <= 20'000);

/// The documents that a chat shows. The text of any other message has said it all.
QStringList chatLines(const Message& message)
{
    QStringList lines;
    if (message.kind != MessageKind::DeadLetters && message.kind != MessageKind::Arrivals)
        return lines;
    for (qsizetype i = 0; i < std::min(message.items.size(), mostChatLines); ++i)
        lines << message.items.at(i)[u"text"].toString();
    if (message.count > lines.size())
        lines << Tr::tr("and %L1 more").arg(message.count - lines.size());
    return lines;
}

/// A message may come late, so it says when it was made.
QString chatFooter(const Message& message)
{
    return Tr::tr("Pulldesk on %1, %2 UTC")
        .arg(publicText(QSysInfo::machineHostName(), longestItemText), formatMinute(message.at, QTimeZone::utc()));
}

/// Chat programs make a link of an address even in plain text.
QString withoutLiveLinks(QString text)
{
    return text.replace("://"_L1, ": //"_L1).replace("]("_L1, "] ("_L1);
}

QString slackEscaped(const QString& text)
{
    return withoutLiveLinks(text).replace(u'&', "&amp;"_L1).replace(u'<', "&lt;"_L1).replace(u'>', "&gt;"_L1);
}

QJsonObject slackText(const QString& text)
{
    return {{u"type"_s, u"plain_text"_s}, {u"text"_s, slackEscaped(text)}, {u"emoji"_s, false}};
}

QJsonObject slackContext(const QString& text)
{
    return {{u"type"_s, u"context"_s}, {u"elements"_s, QJsonArray{slackText(text)}}};
}

QJsonObject slackBody(const Message& message)
{
    QJsonArray blocks{
        QJsonObject{{u"type"_s, u"header"_s}, {u"block_id"_s, message.uuid}, {u"text"_s, slackText(message.title)}},
        QJsonObject{{u"type"_s, u"section"_s}, {u"text"_s, slackText(message.text)}}};
    for (const QString& line : chatLines(message))
        blocks << slackContext(line);
    blocks << slackContext(chatFooter(message));
    // The text is what a notification shows.
    return {{u"text"_s, slackEscaped(message.text)},
            {u"mrkdwn"_s, false},
            {u"unfurl_links"_s, false},
            {u"unfurl_media"_s, false},
            {u"blocks"_s, blocks}};
}

/// Unlike a TextBlock, a TextRun has no Markdown. It does have {{DATE()}}, and Teams has <at> for mentions.
QJsonObject cardParagraph(const QString& text, QJsonObject style = {})
{
    style[u"type"] = u"TextRun"_s;
    style[u"text"] =
        withoutLiveLinks(text).replace(u'<', u'‹').replace(u'>', u'›').replace(u'{', u'(').replace(u'}', u')');
    return {{u"type"_s, u"RichTextBlock"_s}, {u"spacing"_s, u"Small"_s}, {u"inlines"_s, QJsonArray{style}}};
}

QJsonObject teamsBody(const Message& message)
{
    QJsonObject heading = cardParagraph(message.title, {{u"weight"_s, u"Bolder"_s}, {u"size"_s, u"Medium"_s}});
    heading[u"id"] = message.uuid;
    QJsonArray paragraphs{heading, cardParagraph(message.text)};
    for (const QString& line : chatLines(message))
        paragraphs << cardParagraph(line, {{u"size"_s, u"Small"_s}});
    paragraphs << cardParagraph(chatFooter(message), {{u"size"_s, u"Small"_s}, {u"isSubtle"_s, true}});

    const QJsonObject card{{u"$schema"_s, u"http://adaptivecards.io/schemas/adaptive-card.json"_s},
                           {u"type"_s, u"AdaptiveCard"_s},
                           {u"version"_s, u"1.2"_s},
                           {u"body"_s, paragraphs}};
    const QJsonObject attachment{{u"contentType"_s, u"application/vnd.microsoft.card.adaptive"_s},
                                 {u"contentUrl"_s, QJsonValue()},
                                 {u"content"_s, card}};
    return {{u"type"_s, u"message"_s}, {u"attachments"_s, QJsonArray{attachment}}};
}

QJsonObject jsonBody(const Message& message)
{
    return {{u"id"_s, message.uuid},     {u"kind"_s, keyOf(message.kind)},
            {u"count"_s, message.count}, {u"at"_s, toIsoString(message.at)},
            {u"text"_s, message.text},   {u"items"_s, message.items}};
}

} // namespace

QByteArray webhookBody(AlertFormat format, const Message& message)
{
    const QJsonObject body = format == AlertFormat::Teams   ? teamsBody(message)
                             : format == AlertFormat::Slack ? slackBody(message)
                                                            : jsonBody(message);
    return QJsonDocument(body).toJson(QJsonDocument::Compact);
}

} // namespace pulldesk
