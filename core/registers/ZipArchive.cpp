#include "core/registers/ZipArchive.h"

#include "core/domain/Text.h"
#include "core/registers/Limits.h"
#include "core/registers/XmlReader.h"

#include <QIODevice>
#include <QScopeGuard>

#include <zip.h>

namespace pulldesk {
namespace {

/// Unpacks one part, and fails if it turns out longer than the zip's directory said.
class ZipPart : public QIODevice
{
public:
    ZipPart(zip_file_t* file, qint64 declaredSize)
        : m_file(file, zip_fclose)
        , m_left(declaredSize)
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    bool isSequential() const override { return true; }
    bool failed() const { return m_left < 0; }

protected:
    qint64 readData(char* data, qint64 size) override
    {
        const qint64 count = failed() ? -1 : zip_fread(m_file.get(), data, zip_uint64_t(size));
        m_left = count < 0 ? -1 : m_left - count;
        return failed() ? -1 : count;
    }

    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> m_file;
    qint64 m_left;
};

/// Names in a package do not depend on case. The exact name comes first, as only that is looked up by hash.
/// Some Windows programs write the names with backslashes.
zip_int64_t locatePart(zip_t* archive, const QString& part)
{
    const QByteArray name = part.toUtf8();
    const zip_int64_t exact = zip_name_locate(archive, name.constData(), 0);
    if (exact >= 0)
        return exact;
    const zip_int64_t anyCase = zip_name_locate(archive, name.constData(), ZIP_FL_NOCASE);
    return anyCase >= 0 ? anyCase
                        : zip_name_locate(archive, QByteArray(name).replace('/', '\\').constData(), ZIP_FL_NOCASE);
}

Error unzipsTooLarge(qint64 limit)
{
    return {
        Tr::tr("The workbook unzips to more than the limit of %1 MB for a file of its size (%2 MB for the largest). "
               "Copy the register into a new file.")
            .arg(limit / limits::megabyte)
            .arg(limits::unzippedBytes.most / limits::megabyte)};
}

} // namespace

Error damagedWorkbook(const QString& detail)
{
    return {Tr::tr("The workbook is damaged or incomplete (%1). Open it in Excel and save it again.")
                .arg(singleLine(detail.left(200)))};
}

ZipArchive::ZipArchive(QByteArray bytes, zip* archive)
    : m_bytes(std::move(bytes))
    , m_archive(archive, zip_discard)
{
}

Result<ZipArchive> ZipArchive::open(const QByteArray& bytes)
{
    zip_error_t error;
    zip_error_init(&error);
    const auto releaseError = qScopeGuard([&] { zip_error_fini(&error); });

    zip_source_t* source = zip_source_buffer_create(bytes.constData(), zip_uint64_t(bytes.size()), 0, &error);
    zip_t* archive = source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr;
    if (archive == nullptr) {
        zip_source_free(source);
        return damagedWorkbook(QString::fromUtf8(zip_error_strerror(&error)));
    }
    return ZipArchive(bytes, archive);
}

qint64 ZipArchive::mostBytes() const
{
    return limits::unzippedBytes.forFileOf(m_bytes.size());
}

quint64 ZipArchive::bytesLeft() const
{
    return quint64(mostBytes() - m_unzipped);
}

bool ZipArchive::contains(const QString& part) const
{
    return locatePart(m_archive.get(), part) >= 0;
}

void ZipArchive::skim(const QString& part, const std::function<bool(const QByteArray&)>& handle) const
{
    constexpr qint64 pieceSize = 65'536;
    const auto index = zip_uint64_t(locatePart(m_archive.get(), part));
    zip_stat_t entry;
    if (zip_stat_index(m_archive.get(), index, 0, &entry) != 0 || entry.size > bytesLeft())
        return;
    if (zip_file_t* file = zip_fopen_index(m_archive.get(), index, 0)) {
        ZipPart device(file, qint64(entry.size));
        QByteArray piece = device.read(pieceSize);
        while (!piece.isEmpty() && handle(piece))
            piece = device.read(pieceSize);
    }
}

Result<void> ZipArchive::readElements(const QString& part, const ElementHandler& handle)
{
    const zip_int64_t index = locatePart(m_archive.get(), part);
    zip_stat_t entry;
    if (index < 0 || zip_stat_index(m_archive.get(), zip_uint64_t(index), 0, &entry) != 0)
        return damagedWorkbook(Tr::tr("%1 is missing").arg(part));
    if (entry.encryption_method != ZIP_EM_NONE)
        return Error{Tr::tr("The file is password-protected. Save a copy without the password, and import that.")};
    if (entry.size > bytesLeft())
        return unzipsTooLarge(mostBytes());
    m_unzipped += qint64(entry.size);

    zip_file_t* file = zip_fopen_index(m_archive.get(), zip_uint64_t(index), 0);
    if (file == nullptr)
        return damagedWorkbook(QString::fromUtf8(zip_strerror(m_archive.get())));
    ZipPart device(file, qint64(entry.size));
    XmlReader xml(device);
    while (xml.readNextElement()) {
        if (auto handled = handle(xml); !handled)
            return handled;
    }
    if (device.failed())
        return damagedWorkbook(Tr::tr("%1 cannot be unzipped").arg(part));
    if (const auto fault = xml.fault())
        return damagedWorkbook(u"%1: %2"_s.arg(part, *fault));
    return {};
}

} // namespace pulldesk
