#pragma once

#include <QDataStream>
#include <QIODevice>

namespace pulldesk::demo {

/// The numbers one after another, each as wide as its type, as the records of a ZIP file have them.
template<typename... Numbers>
QByteArray littleEndian(Numbers... numbers)
{
    QByteArray bytes;
    QDataStream stream(&bytes, QIODevice::WriteOnly);
    stream.setByteOrder(QDataStream::LittleEndian);
    (stream << ... << numbers);
    return bytes;
}

} // namespace pulldesk::demo
