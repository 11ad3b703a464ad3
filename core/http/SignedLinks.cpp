#include "core/http/SignedLinks.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

constexpr qsizetype shortestQuerySignature = 8;
constexpr qsizetype shortestPathSignature = 12;
constexpr auto hiddenSegment = "(hidden)";

QByteArrayList segmentsOf(const QUrl& link)
{
    return link.path(QUrl::FullyEncoded).toLatin1().split('/');
}

bool segmentMayBeSignature(const QByteArray& segment, bool isLast)
{
    // A semicolon starts a parameter: "plan.pdf;jsessionid=5F3A.node1".
    const bool isFileName = isLast && segment.right(6).contains('.') && !segment.contains(';');
    const bool isWords = segment.contains("%20") && !segment.contains(';');
    return segment.size() >= shortestPathSignature && !isFileName && !isWords;
}

} // namespace

QByteArrayList possibleSignatures(const QUrl& link)
{
    QByteArrayList signatures;
    for (const QByteArray& item : link.query(QUrl::FullyEncoded).toLatin1().split('&')) {
        const QByteArray value = item.sliced(item.indexOf('=') + 1);
        if (value.size() >= shortestQuerySignature)
            signatures << value;
        else if (item.size() >= shortestQuerySignature)
            signatures << item;
    }
    const QByteArrayList segments = segmentsOf(link);
    for (const QByteArray& segment : segments) {
        if (segmentMayBeSignature(segment, &segment == &segments.last()))
            signatures << segment;
    }
    return signatures;
}

bool mayBeSigned(const QUrl& link)
{
    return link.hasQuery() || link.hasFragment() || !link.userInfo().isEmpty() || !possibleSignatures(link).isEmpty();
}

QUrl redactedLink(const QUrl& link)
{
    QByteArrayList segments = segmentsOf(link);
    for (qsizetype i = 0; i < segments.size(); ++i) {
        if (segmentMayBeSignature(segments.at(i), i + 1 == segments.size()))
            segments[i] = hiddenSegment;
    }
    QUrl redacted = link.adjusted(QUrl::RemoveUserInfo | QUrl::RemoveQuery | QUrl::RemoveFragment);
    redacted.setPath(QString::fromLatin1(segments.join('/')), QUrl::TolerantMode);
    return redacted;
}

QString withRedactedLinks(const QString& text)
{
    // Punctuation after an address belongs to the sentence.
    static const QRegularExpression address(uR"(https?://[^\s"<>]*[^\s"<>.,;:)'])"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    if (!text.contains(u"://"))
        return text;
    QString redacted;
    qsizetype copied = 0;
    for (auto matches = address.globalMatch(text); matches.hasNext();) {
        const QRegularExpressionMatch match = matches.next();
        const QUrl link(match.captured());
        if (link.isValid() && !mayBeSigned(link))
            continue;
        redacted += QStringView(text).sliced(copied, match.capturedStart() - copied);
        redacted += link.isValid() ? toText(redactedLink(link)) : QString::fromLatin1(hiddenSegment);
        copied = match.capturedEnd();
    }
    return redacted + text.sliced(copied);
}

} // namespace pulldesk
