#include "core/http/SignedLinks.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"

#include <QRegularExpression>
#include <QUrlQuery>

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

QString linkKey(const QUrl& link)
{
    constexpr auto caseless = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression signature(uR"(\A(sig|signature|x-(amz|goog|oss)-signature|tempauth|hmac)\z)"_s,
                                              caseless);
    // What S3, CloudFront, Google and Azure send along with a signature.
    static const QRegularExpression companion(
        uR"(\A(x-(amz|goog|oss)-.*|exp|expires|policy|key-pair-id|awsaccesskeyid|googleaccessid|s[eiprstv]|s(ip|pr|rt)|sk[a-z]{1,3}|rsc[a-z])\z)"_s,
        caseless);
    static const QRegularExpression token(uR"(\A((access_?|auth_?)?token|auth|exp|expires)\z)"_s, caseless);
    static const QRegularExpression namedFile(
        uR"(\A(?!(download|file|document|get|view)\.).+\.(pdf|dw[gf]|dxf|ifc|rvt|zip|docx?|xlsx?|csv)\z)"_s, caseless);
    if (!link.hasQuery())
        return toText(link);

    QUrlQuery query(link);
    auto items = query.queryItems(QUrl::FullyEncoded);
    const bool isSigned = std::ranges::any_of(items, [](const auto& item) { return item.first.contains(signature); });
    // Where the path does not name the file, a token may be what does.
    const bool namesFile = link.fileName().contains(namedFile);
    items.removeIf([&](const auto& item) {
        return item.first.contains(signature) || (isSigned && item.first.contains(companion))
               || (namesFile && item.first.contains(token));
    });
    if (items.isEmpty() && !namesFile && link.path().size() < shortestPathSignature)
        return toText(link);
    query.setQueryItems(items);
    QUrl bare = link;
    bare.setQuery(query);
    return toText(bare);
}

bool isSameLink(const QUrl& a, const QUrl& b)
{
    return linkKey(a) == linkKey(b);
}

} // namespace pulldesk
