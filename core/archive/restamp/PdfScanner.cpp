#include "core/archive/restamp/PdfScanner.h"
#include "core/archive/restamp/Qpdf.h"

#include <algorithm>

namespace pulldesk::restamp {

/// The tokens of some bytes, charged to the scanner. They are libqpdf's, so that it will read what was scanned.
class PdfScanner::Tokens
{
public:
    Tokens(PdfScanner& scanner, QByteArrayView bytes)
        : m_scanner(scanner)
        , m_bytes(bytes.first(std::min<qint64>(bytes.size(), scanner.m_bytesLeft)))
        , m_buffer(reinterpret_cast<uchar*>(const_cast<char*>(m_bytes.data())), std::size_t(m_bytes.size()))
        , m_input(std::make_shared<BufferInputSource>("", &m_buffer))
    {
        scanner.m_budget.checkTime();
        m_tokenizer.allowEOF();
    }

    qint64 place() const { return m_place; }

    QPDFTokenizer::Token next()
    {
        QPDFTokenizer::Token token = m_tokenizer.readToken(m_input, "");
        const qint64 place = m_input->tell();
        m_scanner.m_bytesLeft -= place - m_place;
        --m_scanner.m_tokensLeft;
        m_place = place;
        require(m_scanner.m_tokensLeft >= 0 && m_scanner.m_bytesLeft > 0);
        return token;
    }

    qint64 nextInteger()
    {
        const QPDFTokenizer::Token token = next();
        require(token.getType() == QPDFTokenizer::tt_integer);
        return std::stoll(token.getValue());
    }

    std::string nextWord()
    {
        const QPDFTokenizer::Token token = next();
        require(token.getType() == QPDFTokenizer::tt_word);
        return token.getValue();
    }

    PdfOutline nextValue()
    {
        const qint64 start = m_place;
        PdfOutline outline;
        QList<QPDFTokenizer::token_type_e> closers;
        std::string key;
        QList<qint64> integers; // The last two tokens, as far as they are integers.
        do {
            const QPDFTokenizer::Token token = next();
            switch (token.getType()) {
            case QPDFTokenizer::tt_array_open:
                closers << QPDFTokenizer::tt_array_close;
                break;
            case QPDFTokenizer::tt_dict_open:
                closers << QPDFTokenizer::tt_dict_close;
                break;
            case QPDFTokenizer::tt_array_close:
            case QPDFTokenizer::tt_dict_close:
                require(!closers.isEmpty() && closers.last() == token.getType());
                closers.removeLast();
                break;
            case QPDFTokenizer::tt_name:
                if (closers.size() == 1)
                    key = token.getValue().substr(0, longestKey);
                break;
            case QPDFTokenizer::tt_word:
                require(token.getValue() == "R" && integers.size() == 2 && integers.first() > 0);
                outline.references << PdfOutline::Reference{key, integers.first()};
                break;
            case QPDFTokenizer::tt_integer:
                if (integers.size() == 2)
                    integers.removeFirst();
                integers << std::stoll(token.getValue());
                break;
            case QPDFTokenizer::tt_real:
            case QPDFTokenizer::tt_string:
            case QPDFTokenizer::tt_bool:
            case QPDFTokenizer::tt_null:
                break;
            default:
                throw Doubt();
            }
            if (token.getType() != QPDFTokenizer::tt_integer)
                integers.clear();
            require(closers.size() <= limits::pdfNesting);
        } while (!closers.isEmpty());
        outline.text = m_bytes.sliced(start, m_place - start);
        return outline;
    }

private:
    /// Each reference holds a copy, and the keys that matter are shorter.
    static constexpr std::size_t longestKey = 15;

    PdfScanner& m_scanner;
    QByteArrayView m_bytes;
    Buffer m_buffer;
    std::shared_ptr<InputSource> m_input;
    QPDFTokenizer m_tokenizer;
    qint64 m_place = 0;
};

bool PdfOutline::refersOnlyUnder(std::initializer_list<std::string_view> keys) const
{
    return std::ranges::all_of(references,
                               [&](const Reference& each) { return std::ranges::count(keys, each.key) > 0; });
}

PdfOutline PdfScanner::scanValue(QByteArrayView bytes)
{
    return Tokens(*this, bytes).nextValue();
}

PdfOutline PdfScanner::scanObject(QByteArrayView bytes)
{
    Tokens tokens(*this, bytes);
    tokens.nextInteger();
    tokens.nextInteger();
    require(tokens.nextWord() == "obj");
    PdfOutline outline = tokens.nextValue();
    const std::string ending = tokens.nextWord();
    if (ending == "endobj")
        return outline;

    const QByteArrayView rest = bytes.sliced(tokens.place());
    require(ending == "stream" && (rest.startsWith('\n') || rest.startsWith("\r\n")));
    outline.streamStart = tokens.place() + (rest.startsWith('\n') ? 1 : 2);
    return outline;
}

void PdfScanner::scanObjectStream(QByteArrayView data, qint64 count, qint64 first)
{
    require(count > 0 && first > 0 && first <= data.size());
    Tokens header(*this, data.first(first));
    QList<qint64> starts;
    for (qint64 i = 0; i < count; ++i) {
        header.nextInteger();
        const qint64 offset = header.nextInteger();
        require(offset >= 0 && offset < data.size() - first);
        starts << first + offset;
    }
    starts << data.size();

    // Objects that overlap would each be built from the same bytes, without bound.
    for (qint64 i = 0; i < count; ++i) {
        require(starts[i] < starts[i + 1]);
        Tokens tokens(*this, data.sliced(starts[i], starts[i + 1] - starts[i]));
        tokens.nextValue();
        require(tokens.next().getType() == QPDFTokenizer::tt_eof);
    }
}

} // namespace pulldesk::restamp
