#include "core/accounts/TokenSet.h"

#include "core/domain/Text.h"

#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk {

TokenFailure TokenFailure::held(const Host& host)
{
    const QString message = Tr::tr("No token was asked for, because %1 is on hold.").arg(host.displayName());
    return {.failure = {ErrorCode::http(429), message}, .heldHost = host};
}

Instant TokenSet::renewAt() const
{
    return lifetime ? issuedAt + *lifetime - std::min<Duration>(*lifetime / 4, 5min) : Instant::max();
}

Instant TokenSet::usableUntil() const
{
    return lifetime ? issuedAt + *lifetime - std::min<Duration>(*lifetime / 8, 30s) : Instant::max();
}

QByteArray TokenSet::serialized() const
{
    QJsonObject fields{{u"accessToken"_s, QString::fromUtf8(accessToken)},
                       {u"refreshToken"_s, QString::fromUtf8(refreshToken)},
                       {u"issuedAtMs"_s, qint64(issuedAt.time_since_epoch().count())},
                       {u"refreshSpent"_s, refreshSpent}};
    if (lifetime)
        fields.insert(u"lifetimeMs", qint64(lifetime->count()));
    return QJsonDocument(fields).toJson(QJsonDocument::Compact);
}

TokenSet TokenSet::deserialize(const QByteArray& entry)
{
    const QJsonObject fields = QJsonDocument::fromJson(entry).object();
    TokenSet tokens{.accessToken = fields.value(u"accessToken").toString().toUtf8(),
                    .refreshToken = fields.value(u"refreshToken").toString().toUtf8(),
                    .issuedAt = Instant(Duration(fields.value(u"issuedAtMs").toInteger())),
                    .refreshSpent = fields.value(u"refreshSpent").toBool()};
    if (fields.contains(u"lifetimeMs"))
        tokens.lifetime = Duration(fields.value(u"lifetimeMs").toInteger());
    return tokens;
}

} // namespace pulldesk
