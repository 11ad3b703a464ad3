#pragma once

#include <QDeadlineTimer>

#include <chrono>
#include <exception>

namespace pulldesk::restamp {

/// Beyond any of these, two files count as different. docs/files.md states them.
namespace limits {

constexpr qint64 megabyte = qint64(1024) * 1024;

// For each comparison.
constexpr qint64 fileBytes = 128 * megabyte;
constexpr qint64 unpackedBytes = 1024 * megabyte; ///< Of both files together.
constexpr qint64 pieceBytes = 32 * megabyte;      ///< A stream or an entry that has to be unpacked in memory.
constexpr qint64 metadataBytes = megabyte / 4;    ///< XMP, or a part of docProps.
constexpr std::chrono::seconds time{20};
constexpr int zipDepth = 2;

// For each PDF. What libqpdf holds in memory follows from these.
constexpr qint64 pdfObjects = 50'000;
constexpr qint64 pdfTokens = 400'000;
constexpr qint64 pdfSyntaxBytes = 16 * megabyte; ///< All but the data of ordinary streams.
constexpr qint64 pdfNesting = 64;
constexpr qint64 pdfIndexSections = 256;
constexpr qint64 pdfFilters = 4;

// For each ZIP. What libzip holds in memory follows from these.
constexpr qint64 zipEntries = 10'000;
constexpr qint64 zipHeaderBytes = 4 * megabyte; ///< Names, comments and extra fields.
constexpr qint64 zipExtraBytes = 1024;          ///< The extra fields of one header.

} // namespace limits

/// Ends a comparison that cannot be made with certainty. It is an exception, as libqpdf's own objections are.
struct Doubt : std::exception
{
};

inline void require(bool isCertain)
{
    if (!isCertain)
        throw Doubt();
}

/// The time and the unpacking that one comparison has left, nested files included.
class Budget
{
public:
    void checkTime() const { require(!m_deadline.hasExpired()); }
    void spendUnpacked(qint64 bytes)
    {
        require(bytes >= 0 && bytes <= m_unpackedLeft);
        m_unpackedLeft -= bytes;
        checkTime();
    }

private:
    QDeadlineTimer m_deadline{limits::time};
    qint64 m_unpackedLeft = limits::unpackedBytes;
};

} // namespace pulldesk::restamp
