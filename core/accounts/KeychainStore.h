#pragma once

#include "core/accounts/SecretStore.h"

namespace pulldesk {

/// Windows Credential Manager, Secret Service or KWallet, with no falling back to a file.
class KeychainStore final : public SecretStore
{
public:
    QFuture<Result<QByteArray>> read(const QString& name) override;
    QFuture<Result<void>> write(const QString& name, const QByteArray& secret) override;
    QFuture<Result<void>> remove(const QString& name) override;
};

} // namespace pulldesk
