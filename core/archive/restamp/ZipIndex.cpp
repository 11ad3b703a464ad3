#include "core/archive/restamp/ZipIndex.h"

#include "core/archive/restamp/Budget.h"

#include <QtEndian>

namespace pulldesk::restamp {
namespace {

constexpr qint64 longestComment = 0xFFFF;
constexpr qint64 localHeaderSize = 30;
constexpr qint64 endRecordSize = 22;
constexpr qint64 zip64LocatorSize = 20;
constexpr qint64 directoryHeaderSize = 46;

template<typename Field>
qint64 zipField(QByteArrayView file, qint64 place)
{
    require(place >= 0 && place <= file.size() - qint64(sizeof(Field)));
    const auto value = quint64(qFromLittleEndian<Field>(file.data() + place));
    require(value <= std::numeric_limits<quint32>::max());
    return qint64(value);
}

bool hasSignature(QByteArrayView file, qint64 place, QByteArrayView signature)
{
    return place >= 0 && place <= file.size() && file.sliced(place).startsWith(signature);
}

/// The record whose comment ends where the file does. With two such, readers differ in what they show.
qint64 findEndRecord(QByteArrayView file)
{
    qint64 found = -1;
    for (qint64 comment = 0; comment <= longestComment; ++comment) {
        const qint64 place = file.size() - endRecordSize - comment;
        if (hasSignature(file, place, "PK\5\6") && zipField<quint16>(file, place + 20) == comment) {
            require(found < 0);
            found = place;
        }
    }
    require(found >= 0);
    return found;
}

/// Readers that stream go by the local header, and others by the directory's.
bool headersAgree(QByteArrayView file, qint64 central, qint64 local)
{
    const auto nameAt = [&](qint64 place, qint64 size) {
        require(place + size <= file.size());
        return file.sliced(place, size);
    };
    constexpr qint64 crcFollowsData = 0x08;
    return nameAt(central + directoryHeaderSize, zipField<quint16>(file, central + 28))
               == nameAt(local + localHeaderSize, zipField<quint16>(file, local + 26))
           && zipField<quint16>(file, central + 10) == zipField<quint16>(file, local + 8)
           && ((zipField<quint16>(file, local + 6) & crcFollowsData) != 0
               || zipField<quint32>(file, central + 16) == zipField<quint32>(file, local + 14));
}

} // namespace

void checkZipIndex(QByteArrayView file)
{
    qint64 end = findEndRecord(file);
    const bool isZip64 = hasSignature(file, end - zip64LocatorSize, "PK\6\7");
    if (isZip64)
        end = zipField<quint64>(file, end - zip64LocatorSize + 8);
    const qint64 count = isZip64 ? zipField<quint64>(file, end + 32) : zipField<quint16>(file, end + 10);
    qint64 place = isZip64 ? zipField<quint64>(file, end + 48) : zipField<quint32>(file, end + 16);
    require(count > 0 && count <= limits::zipEntries);

    qint64 headerBytes = 0;
    for (qint64 entry = 0; entry < count; ++entry) {
        const qint64 local = zipField<quint32>(file, place + 42);
        require(hasSignature(file, place, "PK\1\2") && hasSignature(file, local, "PK\3\4")
                && headersAgree(file, place, local));
        const qint64 extra = zipField<quint16>(file, place + 30);
        const qint64 localExtra = zipField<quint16>(file, local + 28);
        const qint64 size = zipField<quint16>(file, place + 28) + extra + zipField<quint16>(file, place + 32);
        headerBytes += size + localExtra;
        require(std::max(extra, localExtra) <= limits::zipExtraBytes && headerBytes <= limits::zipHeaderBytes);
        place += directoryHeaderSize + size;
    }
    // Anything between would be entries that the count leaves out, or another archive.
    require(place == end);
}

bool hasRivalEndRecord(QByteArrayView file)
{
    return file.last(std::min<qint64>(file.size(), 2 * longestComment)).count("PK\5\6") > 1;
}

} // namespace pulldesk::restamp
