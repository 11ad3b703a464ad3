#include "core/archive/restamp/PdfEncoding.h"
#include "core/archive/restamp/Qpdf.h"

#include <QScopeGuard>

#define ZLIB_CONST
#include <zlib.h>

#include <array>
#include <map>

namespace pulldesk::restamp {
namespace {

// Not Inflater, which goes on into a second stream where a PDF reader stops.
QByteArray inflateStream(QByteArrayView data, qint64 mostBytes)
{
    z_stream stream{};
    require(inflateInit(&stream) == Z_OK);
    const auto release = qScopeGuard([&] { inflateEnd(&stream); });
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = uInt(data.size());

    QByteArray result;
    std::array<char, 16'384> piece{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = uInt(piece.size());
        status = inflate(&stream, Z_NO_FLUSH);
        const auto count = qsizetype(piece.size() - stream.avail_out);
        require((status == Z_OK || status == Z_STREAM_END) && result.size() + count <= mostBytes);
        result.append(piece.data(), count);
    }
    require(data.last(stream.avail_in).trimmed().isEmpty());
    return result;
}

int pngPrediction(int method, int left, int above, int aboveLeft)
{
    switch (method) {
    case 0:
        return 0;
    case 1:
        return left;
    case 2:
        return above;
    case 3:
        return (left + above) / 2;
    case 4: {
        const auto distance = [&](int value) { return std::abs(left + above - aboveLeft - value); };
        return std::min({left, above, aboveLeft}, [&](int a, int b) { return distance(a) < distance(b); });
    }
    default:
        throw Doubt();
    }
}

QByteArray undoPngPredictors(const QByteArray& data, qint64 rowBytes, qint64 pixelBytes)
{
    require(!data.isEmpty() && data.size() % (rowBytes + 1) == 0);
    const qint64 rows = data.size() / (rowBytes + 1);
    QByteArray result(rows * rowBytes, Qt::Uninitialized);
    const auto* in = reinterpret_cast<const uchar*>(data.constData());
    auto* out = reinterpret_cast<uchar*>(result.data());
    for (qint64 row = 0; row < rows; ++row) {
        const int method = *in++;
        for (qint64 column = 0; column < rowBytes; ++column, ++in, ++out) {
            const bool hasLeft = column >= pixelBytes;
            *out = uchar(*in
                         + pngPrediction(method, hasLeft ? out[-pixelBytes] : 0, row > 0 ? out[-rowBytes] : 0,
                                         hasLeft && row > 0 ? out[-rowBytes - pixelBytes] : 0));
        }
    }
    return result;
}

QByteArray decodeAscii85(QByteArrayView data, qint64 mostBytes)
{
    constexpr int base = 85;
    constexpr int groupSize = 5;
    data = data.trimmed();
    require(data.endsWith("~>"));

    QByteArray result;
    quint64 group = 0;
    int digits = 0;
    const auto endGroup = [&](int byteCount) {
        require(group <= std::numeric_limits<quint32>::max() && result.size() + byteCount <= mostBytes);
        for (int i = 0; i < byteCount; ++i)
            result += char(group >> (24 - 8 * i));
        group = 0;
        digits = 0;
    };
    for (const char letter : data.chopped(2)) {
        if (letter == 'z' && digits == 0) {
            endGroup(4);
        } else if (letter != ' ' && letter != '\r' && letter != '\n') {
            require(letter >= '!' && letter <= 'u');
            group = group * base + quint64(letter - '!');
            if (++digits == groupSize)
                endGroup(4);
        }
    }
    require(digits != 1);
    if (digits > 0) {
        for (int missing = digits; missing < groupSize; ++missing)
            group = group * base + base - 1;
        endGroup(digits - 1);
    }
    return result;
}

std::vector<QPDFObjectHandle> oneOrMany(QPDFObjectHandle value)
{
    if (value.isArray())
        return value.getArrayAsVector();
    return value.isNull() ? std::vector<QPDFObjectHandle>() : std::vector{value};
}

} // namespace

std::optional<PdfEncoding> PdfEncoding::of(QPDFObjectHandle dictionary)
{
    const auto names = oneOrMany(dictionary.getKey("/Filter"));
    const auto parameters = oneOrMany(dictionary.getKey("/DecodeParms"));
    if (qint64(names.size()) > limits::pdfFilters || (!parameters.empty() && parameters.size() != names.size()))
        return std::nullopt;

    PdfEncoding encoding;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const auto filter = filterOf(names[i], parameters.empty() ? QPDFObjectHandle::newNull() : parameters[i]);
        if (!filter)
            return std::nullopt;
        encoding.m_filters << *filter;
    }
    return encoding;
}

std::optional<PdfEncoding::Filter> PdfEncoding::filterOf(QPDFObjectHandle name, QPDFObjectHandle parameters)
{
    const bool isFlate = name.isNameAndEquals("/FlateDecode");
    if (parameters.isNull())
        return isFlate || name.isNameAndEquals("/ASCII85Decode") ? std::optional(Filter{isFlate}) : std::nullopt;
    if (!isFlate || !parameters.isDictionary())
        return std::nullopt;

    constexpr qint64 largestParameter = 1'000'000;
    std::map<std::string, qint64> values{{"/Predictor", 1}, {"/Columns", 1}, {"/Colors", 1}, {"/BitsPerComponent", 8}};
    for (auto& [key, value] : parameters.getDictAsMap()) {
        const qint64 number = value.isInteger() ? value.getIntValue() : 0;
        if (!values.contains(key) || number < 1 || number > largestParameter)
            return std::nullopt;
        values[key] = number;
    }
    const qint64 predictor = values["/Predictor"];
    if (predictor == 1)
        return Filter{true};
    const bool isPng = predictor >= 10 && predictor <= 15;
    const qint64 pixelBits = values["/Colors"] * values["/BitsPerComponent"];
    if (!isPng)
        return std::nullopt;
    return Filter{true, (pixelBits * values["/Columns"] + 7) / 8, (pixelBits + 7) / 8};
}

QByteArray PdfEncoding::decode(QByteArrayView data, qint64 mostBytes, Budget& budget) const
{
    if (m_filters.isEmpty()) {
        require(data.size() <= mostBytes);
        budget.spendUnpacked(data.size());
        return data.toByteArray();
    }
    QByteArray result;
    for (const Filter& filter : m_filters) {
        result = filter.isFlate ? inflateStream(data, mostBytes) : decodeAscii85(data, mostBytes);
        budget.spendUnpacked(result.size());
        if (filter.rowBytes > 0)
            result = undoPngPredictors(result, filter.rowBytes, filter.pixelBytes);
        data = result;
    }
    return result;
}

} // namespace pulldesk::restamp
