#pragma once

#include "core/domain/Keys.h"

namespace pulldesk {

struct ProxyChoice
{
    enum class Mode { System, None, Manual };

    Mode mode = Mode::System;
    QString host;
    quint16 port = 0;
    QString user; ///< Its password is in the secret store.

    friend bool operator==(const ProxyChoice&, const ProxyChoice&) = default;
};

enum class SecretStorage { Keychain, File };

constexpr auto keysOf(SecretStorage)
{
    return std::array{"keychain", "file"};
}

/// What a person has chosen for one data folder.
struct Settings
{
    static constexpr int mostParallel = 64;

    QString archiveDir; ///< Absolute.
    int maxParallel = 12;
    int maxPerHost = 6;
    int maxSegments = 6; ///< The connections that one download may have. With 1, none is split.
    qint64 maxFileSize = qint64(20) << 30;
    QString nameTemplate;   ///< Empty for the usual one.
    QString folderTemplate; ///< Empty for the usual one.
    ProxyChoice proxy;
    QString caFile;
    SecretStorage secretStorage = SecretStorage::Keychain;

    friend bool operator==(const Settings&, const Settings&) = default;
};

} // namespace pulldesk
