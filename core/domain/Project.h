#pragma once

#include <QMap>
#include <QString>

namespace pulldesk {

/// It exists while a document or a watch bears its name.
struct Project
{
    QString name;
    QString folder; ///< In the archive, with '/'; empty for its name.
    bool closed = false;
    QMap<QString, QString> contacts; ///< Addresses by role.
    qint64 documents = 0;

    friend bool operator==(const Project&, const Project&) = default;
};

} // namespace pulldesk
