#include "core/registers/Workbook.h"

#include "core/domain/Text.h"
#include "core/registers/DelimitedText.h"
#include "core/registers/JsonReader.h"
#include "core/registers/Limits.h"
#include "core/registers/TextEncoding.h"
#include "core/registers/XlsxReader.h"

#include <QDir>
#include <QFile>
#include <QRegularExpression>
#include <QStringEncoder>

namespace pulldesk {
namespace {

Error fileTooLarge()
{
    return {Tr::tr("The register is larger than the limit of %1 MB. Split it into smaller files.")
                .arg(limits::fileBytes / limits::megabyte)};
}

/// Office keeps both its older formats and every encrypted file in the same kind of container.
Error explainCompoundFile(const QByteArray& bytes)
{
    const QByteArray encryptedStream = QStringEncoder(QStringEncoder::Utf16LE).encode(u"EncryptedPackage");
    if (bytes.contains(encryptedStream)) {
        return {Tr::tr("The workbook is password-protected. Open it in Excel, save a copy without the password, "
                       "and import that.")};
    }
    return {Tr::tr("The file is in an older Office format, such as .xls. Open it in Excel and save it as .xlsx.")};
}

} // namespace

const Cell& Row::cell(qsizetype column) const
{
    static const Cell blank;
    return column >= 0 && column < cells.size() ? cells.at(column) : blank;
}

Result<QList<Sheet>> readWorkbook(const QString& path, const QString& encoding)
{
    QFile file(path);
    const auto unreadable = [&] {
        return Error{Tr::tr("Cannot read %1: %2").arg(QDir::toNativeSeparators(path), file.errorString())};
    };
    if (!file.open(QIODevice::ReadOnly))
        return unreadable();
    if (file.size() > limits::fileBytes)
        return fileTooLarge();

    QByteArray bytes; // In steps, because a pipe does not know its size.
    while (bytes.size() <= limits::fileBytes) {
        const QByteArray step = file.read(limits::megabyte);
        if (step.isEmpty())
            break;
        bytes += step;
    }
    if (file.error() != QFileDevice::NoError)
        return unreadable();
    return readWorkbookBytes(bytes, encoding);
}

Result<QList<Sheet>> readWorkbookBytes(const QByteArray& bytes, const QString& encoding)
{
    if (bytes.size() > limits::fileBytes)
        return fileTooLarge();
    if (bytes.startsWith("PK\x03\x04") || bytes.startsWith("PK\x05\x06"))
        return readXlsx(bytes);
    if (bytes.startsWith("\xD0\xCF\x11\xE0"))
        return explainCompoundFile(bytes);
    if (bytes.startsWith("%PDF-"))
        return Error{Tr::tr("The file is a PDF. Import the register as .xlsx or .csv.")};

    const auto text = decodeText(bytes, encoding);
    if (!text)
        return text.error();
    return readPastedText(*text);
}

Result<QList<Sheet>> readPastedText(const QString& text)
{
    if (text.size() > limits::fileBytes)
        return fileTooLarge();

    static const QRegularExpression markup(uR"(\A\s*<(?:\?xml|!doctype|html|table|meta|head|body)\b)"_s,
                                           QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression json(uR"(\A\s*(?:\[\s*(?:\{|\]\s*\z)|\{\s*"))"_s);
    const QString start = text.left(1024);
    if (start.contains(markup))
        return Error{Tr::tr("This is a web page or XML, not a workbook. Open it in Excel and save it as .xlsx.")};

    auto sheet = start.contains(json) ? readJsonRecords(text) : readDelimitedText(text);
    if (!sheet)
        return sheet.error();
    return QList<Sheet>{std::move(*sheet)};
}

QString columnLetters(qsizetype column)
{
    QString letters;
    for (qsizetype rest = column; rest >= 0; rest = rest / 26 - 1)
        letters.prepend(QChar(char16_t(u'A' + rest % 26)));
    return letters;
}

} // namespace pulldesk
