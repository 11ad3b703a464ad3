#include "core/engine/transfer/ContentTerms.h"

#include "core/archive/FileHash.h"
#include "core/domain/Text.h"
#include "core/http/ContentDisposition.h"
#include "core/http/NetworkFailure.h"
#include "core/http/Redactor.h"
#include "core/http/ReplyHeaders.h"
#include "core/links/ShareLinks.h"

#include <QRegularExpression>
#include <QUrlQuery>

namespace pulldesk {
namespace {

// A shorter one may be a version number, which other files have too.
constexpr qsizetype shortestTellingEtag = 16;

QUrl withoutSignature(QUrl url)
{
    static const QRegularExpression signature(
        uR"(^(x-amz-|x-goog-|s[etp]$|key-pair-id$|policy$)|sig|token|expires|auth)"_s,
        QRegularExpression::CaseInsensitiveOption);
    QUrlQuery query(url);
    auto items = query.queryItems(QUrl::FullyEncoded);
    items.removeIf([](const auto& item) { return item.first.contains(signature); });
    query.setQueryItems(items);
    url.setQuery(query);
    return url;
}

// A signed link has a new query each time, and a long ETag still tells its files apart. A date does not: "get?id=2" may
// well be no younger than "get?id=1".
QByteArray sourceOf(const QUrl& hop, const QUrl& link, const QByteArray& etag)
{
    const QUrl url = lastingAddress(hop, link);
    if (etag.size() >= shortestTellingEtag)
        return shortHash(withoutQuery(url));
    return shortHash(toText(etag.isEmpty() ? url : withoutSignature(url)));
}

bool isEtag(const QByteArray& strongValidator)
{
    return strongValidator.startsWith('"');
}

QByteArray etagIn(const QByteArray& strongValidator)
{
    return isEtag(strongValidator) ? strongValidator : QByteArray();
}

/// Nothing if the reply's length says that it holds something else.
std::optional<ContentRange> credibleRange(const Headers& headers)
{
    const auto range = contentRange(headers);
    const auto length = contentLength(headers);
    const bool fits = range && length && (!*length || **length == range->last - range->first + 1);
    return fits ? range : std::nullopt;
}

Result<bool, Failure> isEncoded(const Headers& headers)
{
    QByteArrayList codings;
    for (const char* field : {"Content-Encoding", "Transfer-Encoding"}) {
        for (const QByteArray& coding : headers.value(field).toLower().split(','))
            codings << coding.trimmed();
    }
    // Some servers name a character set here, or "binary"; browsers pass over what is no compression.
    const QByteArrayList known{"gzip", "x-gzip", "deflate"};
    const QByteArrayList unknown{"br", "zstd", "compress", "x-compress", "dcb", "dcz", "aes128gcm"};
    codings.removeIf([&](const QByteArray& coding) { return !known.contains(coding) && !unknown.contains(coding); });
    if (codings.size() > 1 || (codings.size() == 1 && unknown.contains(codings.first()))) {
        return Failure(ErrorKind::UnexpectedContent,
                       Tr::tr("The file came packed as \"%1\", which Pulldesk did not ask for and cannot unpack.")
                           .arg(QLatin1StringView(codings.join(", "))));
    }
    return !codings.isEmpty();
}

QByteArray echoOf(const QByteArray& validator, const Headers& headers)
{
    return headers.value(isEtag(validator) ? "ETag" : "Last-Modified").trimmed();
}

bool continues(const ResumePoint& partial, const ContentRange& range, const Headers& headers)
{
    const QByteArray& validator = partial.facts.validator;
    const QByteArray echoed = echoOf(validator, headers);
    // A 206 must repeat the ETag, but need not repeat the date.
    const bool sameVersion = echoed == validator || (echoed.isEmpty() && !isEtag(validator));
    return sameVersion && range.first == partial.offset && range.total == partial.facts.total;
}

} // namespace

Validators ContentTerms::validatorsOf(const ReplyHead& head, Instant now) const
{
    const QByteArray modified = head.headers.value("Last-Modified").trimmed();
    const auto modifiedAt = parseHttpDate(modified, now);
    const auto sentAt = parseHttpDate(head.headers.value("Date"), now);
    // A file can change again within the second that it was sent in, and keep its date.
    const bool dateIsSafe = modifiedAt && (!sentAt || *modifiedAt < *sentAt);
    const QByteArray etag = entityTag(head.headers);
    return {etag, dateIsSafe ? modified : QByteArray(), sourceOf(head.url, source.url, etag)};
}

bool ContentTerms::sendsValidatorsTo(const QUrl& url) const
{
    return !validators.isEmpty() && validators.source == sourceOf(url, source.url, validators.etag);
}

bool ContentTerms::resumesAt(const QUrl& url) const
{
    return partial && partial->facts.source == sourceOf(url, source.url, etagIn(partial->facts.validator));
}

Headers ContentTerms::headersFor(const QUrl& url) const
{
    Headers headers;
    if (!ifMatch.isEmpty())
        headers.add("If-Match", ifMatch);
    if (sendsValidatorsTo(url)) {
        if (validators.etag.isEmpty())
            headers.add("If-Modified-Since", validators.lastModified);
        else
            headers.add("If-None-Match", validators.etag);
    }
    if (partial && resumesAt(url)) {
        headers.add("Range", "bytes=" + QByteArray::number(partial->offset) + '-');
        headers.add("If-Range", partial->facts.validator);
    }
    return headers;
}

Result<Acceptance, Failure> ContentTerms::judge(const ReplyHead& head, Instant now) const
{
    if (head.status == 202 || head.status == 204 || head.status == 205) {
        return Failure(ErrorKind::UnexpectedContent, Tr::tr("%1 answered HTTP %2, which carries no document.")
                                                         .arg(Host(head.url).displayName())
                                                         .arg(head.status));
    }
    if (head.status != 200 && head.status != 203 && head.status != 206)
        return statusFailure(head.status, Host(head.url));
    if (const QByteArray etag = entityTag(head.headers); !ifMatch.isEmpty() && !etag.isEmpty() && etag != ifMatch) {
        return Failure(ErrorCode::http(412), Tr::tr("The vendor sent version %1 in place of the pinned %2.")
                                                 .arg(QLatin1StringView(etag), QLatin1StringView(ifMatch)));
    }
    const auto encoded = isEncoded(head.headers);
    if (!encoded)
        return encoded.error();

    // Some servers send a part with 200.
    const auto range = credibleRange(head.headers);
    const bool isPart = head.status == 206 || (range && range->last - range->first + 1 < range->total);
    if (range && partial && resumesAt(head.url) && !*encoded && continues(*partial, *range, head.headers))
        return Acceptance{partial->facts, true};
    if (isPart && (!range || range->first != 0))
        return Failure(ErrorKind::Truncated, Tr::tr("The vendor sent a part that does not fit what came before."));

    const QByteArray validator = strongValidator(head.headers, now);
    BodyFacts facts{.total = source.size,
                    .checksum = source.checksum ? source.checksum : statedChecksum(head.headers, isPart),
                    .validator = validator,
                    .source = sourceOf(head.url, source.url, etagIn(validator)),
                    .encoded = *encoded,
                    .servedName = dispositionFileName(head.headers.value("Content-Disposition")),
                    .contentType = head.headers.value("Content-Type")};
    const auto length = contentLength(head.headers);
    std::optional<qint64> stated = range ? std::optional(range->total) : std::nullopt;
    if (!range && length && head.headers.value("Transfer-Encoding").isEmpty())
        stated = *length;
    if (!facts.total && !*encoded)
        facts.total = stated;
    if (std::max(facts.total.value_or(0), stated.value_or(0)) > sizeLimit)
        return tooLarge(sizeLimit);
    return Acceptance{.facts = facts, .sentSize = stated};
}

bool ContentTerms::showsOtherVersion(const ReplyHead& head) const
{
    if (!partial || !head.isSuccess())
        return head.status == 412 || head.status == 416;
    const QByteArray echoed = echoOf(partial->facts.validator, head.headers);
    const auto range = contentRange(head.headers);
    return (!echoed.isEmpty() && echoed != partial->facts.validator) || (range && range->total != partial->facts.total);
}

bool statesLength(const ReplyHead& head)
{
    const auto length = contentLength(head.headers);
    return length && *length && head.headers.value("Transfer-Encoding").isEmpty();
}

bool reachesEnd(const ReplyHead& head)
{
    const auto range = contentRange(head.headers);
    return range && range->last + 1 == range->total;
}

bool offersSegments(const ReplyHead& head, const Acceptance& acceptance)
{
    const BodyFacts& facts = acceptance.facts;
    if (facts.validator.isEmpty() || facts.encoded || !facts.total || !statesLength(head))
        return false;
    const bool countsCalls = std::ranges::any_of(head.headers.fields, [](const auto& field) {
        return field.first.toLower().replace("-", "").contains("ratelimit");
    });
    const bool takesRanges = head.headers.value("Accept-Ranges").toLower().contains("bytes");
    return !countsCalls && (acceptance.resumes || (takesRanges && acceptance.sentSize == facts.total));
}

} // namespace pulldesk
