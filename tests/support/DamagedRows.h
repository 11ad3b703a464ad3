#pragma once

#include "app/demo/vendors/SampleMaker.h"

#include <QJsonValue>

#include <vector>

namespace pulldesk::test {

/// Takes the ids out of some records' rows, in the replies of any simulated vendor.
class DamagedRows
{
public:
    void add(const demo::SampleRecord& record);
    bool contains(const demo::SampleRecord& record) const;

    /// The body of a reply to `path`, with the damage done.
    QByteArray spoil(const QByteArray& path, const QByteArray& body);

private:
    struct Row
    {
        qint64 record = 0;
        QList<QJsonValue> ids; ///< In each vendor's spelling.
        /// Copies of a row without an id cannot be matched, so only the first list to show the row keeps it.
        QByteArray list;
    };

    QJsonValue spoiled(const QByteArray& path, const QJsonValue& value);

    std::vector<Row> m_rows;
};

} // namespace pulldesk::test
