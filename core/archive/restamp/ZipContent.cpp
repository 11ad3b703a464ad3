#include "core/archive/restamp/ZipContent.h"

#include "core/archive/restamp/XmlMetadata.h"
#include "core/archive/restamp/ZipIndex.h"

#include <QMap>
#include <QSet>
#include <QString>

#include <zip.h>

#include <memory>

using namespace Qt::StringLiterals;

namespace pulldesk::restamp {
namespace {

struct ZipEntry
{
    zip_t* archive = nullptr;
    zip_uint64_t index = 0;
    qint64 size = 0;
    quint32 crc = 0;
    QByteArray comment;
    bool isLink = false;
};

/// Unpacks one entry, which must turn out as the directory says.
class EntryReader
{
public:
    explicit EntryReader(const ZipEntry& entry)
        : m_file(zip_fopen_index(entry.archive, entry.index, 0), zip_fclose)
        , m_left(entry.size)
    {
        require(m_file != nullptr);
    }

    bool atEnd() const { return m_left == 0; }

    QByteArray read(qint64 mostBytes)
    {
        QByteArray bytes(std::min(m_left, mostBytes), Qt::Uninitialized);
        require(zip_fread(m_file.get(), bytes.data(), zip_uint64_t(bytes.size())) == bytes.size());
        m_left -= bytes.size();
        // libzip checks the CRC when it is asked for more than there is.
        char beyond = 0;
        require(!atEnd() || zip_fread(m_file.get(), &beyond, 1) == 0);
        return bytes;
    }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file;
    qint64 m_left;
};

/// Those of Office, OpenDocument and Java.
bool isSignatureEntry(const QString& foldedName)
{
    return foldedName.startsWith("_xmlsignatures/"_L1) || foldedName.endsWith(".psdsxs"_L1)
           || (foldedName.startsWith("meta-inf/"_L1)
               && (foldedName.contains("signature"_L1) || foldedName.endsWith(".sf"_L1)));
}

class ZipFile
{
public:
    /// `bytes` must outlive this. All entries are charged now, so that a bomb is never unpacked.
    ZipFile(QByteArrayView bytes, Budget& budget)
    {
        checkZipIndex(bytes);
        zip_source_t* source = zip_source_buffer_create(bytes.data(), zip_uint64_t(bytes.size()), 0, nullptr);
        require(source != nullptr);
        // Only the strict mode keeps to the end record that was checked, but it refuses what zip writes to a pipe.
        const int strictness = hasRivalEndRecord(bytes) ? ZIP_CHECKCONS : 0;
        m_archive.reset(zip_open_from_source(source, ZIP_RDONLY | strictness, nullptr));
        if (!m_archive)
            zip_source_free(source);
        require(m_archive != nullptr);

        QSet<QString> foldedNames;
        for (zip_int64_t index = 0; index < zip_get_num_entries(m_archive.get(), 0); ++index) {
            const QByteArray name = zip_get_name(m_archive.get(), zip_uint64_t(index), ZIP_FL_ENC_GUESS);
            // Of two names that Windows takes for one, the order decides which file a person gets.
            const QString folded = QString::fromUtf8(name).toCaseFolded().replace(u'\\', u'/');
            require(!folded.isEmpty() && !foldedNames.contains(folded) && !isSignatureEntry(folded));
            foldedNames << folded;
            budget.spendUnpacked(m_entries.insert(name, entryAt(zip_uint64_t(index)))->size);
        }
    }

    const QMap<QByteArray, ZipEntry>& entries() const { return m_entries; }

    QByteArray comment() const
    {
        int size = 0;
        const char* text = zip_get_archive_comment(m_archive.get(), &size, ZIP_FL_ENC_RAW);
        return {text, size};
    }

private:
    ZipEntry entryAt(zip_uint64_t index) const
    {
        zip_t* archive = m_archive.get();
        zip_stat_t stat;
        zip_uint8_t system = 0;
        zip_uint32_t attributes = 0;
        require(zip_stat_index(archive, index, 0, &stat) == 0 && stat.encryption_method == ZIP_EM_NONE);
        require(stat.comp_method == ZIP_CM_STORE || stat.comp_method == ZIP_CM_DEFLATE);
        require(zip_file_get_external_attributes(archive, index, 0, &system, &attributes) == 0);
        constexpr zip_uint32_t unixLinkType = 0xA;
        zip_uint32_t commentSize = 0;
        const char* comment = zip_file_get_comment(archive, index, &commentSize, ZIP_FL_ENC_RAW);
        return {.archive = archive,
                .index = index,
                .size = qint64(stat.size),
                .crc = stat.crc,
                .comment = QByteArray(comment, commentSize),
                .isLink = system == ZIP_OPSYS_UNIX && attributes >> 28U == unixLinkType};
    }

    std::unique_ptr<zip_t, void (*)(zip_t*)> m_archive{nullptr, zip_discard};
    QMap<QByteArray, ZipEntry> m_entries;
};

bool haveSameBytes(const ZipEntry& left, const ZipEntry& right, const Budget& budget)
{
    constexpr qint64 stepBytes = 65'536;
    EntryReader leftReader(left);
    EntryReader rightReader(right);
    do {
        if (leftReader.read(stepBytes) != rightReader.read(stepBytes))
            return false;
        budget.checkTime();
    } while (!leftReader.atEnd());
    return true;
}

QByteArray wholeEntry(const ZipEntry& entry)
{
    require(entry.size <= limits::pieceBytes);
    return EntryReader(entry).read(entry.size);
}

} // namespace

bool haveSameZipContent(QByteArrayView stored, QByteArrayView received, Budget& budget,
                        const SameContent& haveSameContent)
{
    const ZipFile leftFile(stored, budget);
    const ZipFile rightFile(received, budget);
    const QByteArrayList names = leftFile.entries().keys();
    if (names != rightFile.entries().keys() || leftFile.comment() != rightFile.comment())
        return false;

    const bool isOffice = names.contains("[Content_Types].xml");
    return std::ranges::all_of(names, [&](const QByteArray& name) {
        const ZipEntry left = leftFile.entries().value(name);
        const ZipEntry right = rightFile.entries().value(name);
        budget.checkTime();
        if (left.comment != right.comment || left.isLink != right.isLink)
            return false;
        if (left.size == right.size && left.crc == right.crc)
            return haveSameBytes(left, right, budget);
        if (isOffice && (name == "docProps/core.xml" || name == "docProps/app.xml"))
            return haveSameOfficeProperties(wholeEntry(left), wholeEntry(right));
        return haveSameContent(wholeEntry(left), wholeEntry(right));
    });
}

} // namespace pulldesk::restamp
