#pragma once

#include "core/domain/Alert.h"

namespace pulldesk {

/// What is posted to a webhook. In a chat, no text of the message can become a link, a mention or formatting, and the
/// longest message is within the service's limits.
QByteArray webhookBody(AlertFormat format, const Message& message);

} // namespace pulldesk
