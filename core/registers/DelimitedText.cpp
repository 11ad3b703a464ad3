#include "core/registers/DelimitedText.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/DittoMarks.h"
#include "core/registers/Headings.h"
#include "core/registers/Limits.h"
#include "core/registers/UrlText.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

/// Undoes the doubling of quotation marks. QString::replace() takes quadratic time where there are very many.
QString withSingleQuotes(QStringView quoted)
{
    QString text;
    text.reserve(quoted.size());
    for (qsizetype i = 0; i < quoted.size(); i += quoted.at(i) == u'"' ? 2 : 1)
        text += quoted.at(i);
    return text;
}

/// Splits text into records as RFC 4180 does, and bears with any line end, spaces around quotes and stray quotes.
class RecordScanner
{
public:
    RecordScanner(QStringView text, std::optional<QChar> separator)
        : m_text(text)
        , m_separator(separator)
    {
    }

    bool atEnd() const { return m_position >= m_text.size(); }
    int row() const { return m_row; }

    Result<QStringList> next()
    {
        ++m_row;
        m_quoted.clear();
        QStringList fields;
        do {
            auto field = nextField(fields.size());
            if (!field)
                return field.error();
            if (fields.size() <= limits::columns)
                fields.append(std::move(*field));
            else if (!withoutPadding(*field).isEmpty())
                fields.last() = *field; // One field past the limit is enough to tell that the row is cut.
        } while (m_separator && take(*m_separator));

        if (holdsDittoMark(fields.size())) {
            return Error{Tr::tr("Row %1 has a quotation mark alone in a cell, which joins it to the cells that follow. "
                                "Replace each ditto mark with the text that it stands for.")
                             .arg(m_row)};
        }
        if (fields.size() > 1)
            m_usualWidth = fields.size();

        if (m_text.sliced(m_position).startsWith(u"\r\r\n")) // A CRLF that was converted once more.
            ++m_position;
        take(u'\r');
        take(u'\n');
        return fields;
    }

private:
    bool holdsDittoMark(qsizetype width) const
    {
        return m_separator && std::ranges::any_of(m_quoted, [&](const QuotedSpan& span) {
                   return isDittoSpan(span, *m_separator, width, m_usualWidth);
               });
    }

    bool take(QChar character)
    {
        if (atEnd() || m_text.at(m_position) != character)
            return false;
        ++m_position;
        return true;
    }

    bool atFieldEnd() const
    {
        if (atEnd())
            return true;
        const QChar character = m_text.at(m_position);
        return character == u'\n' || character == u'\r' || character == m_separator;
    }

    void skipSpaces()
    {
        while (!atFieldEnd() && m_text.at(m_position).isSpace())
            ++m_position;
    }

    Result<QString> nextField(qsizetype column)
    {
        const qsizetype start = m_position;
        skipSpaces();
        if (take(u'"')) {
            const auto quoted = takeUpToClosingQuote();
            if (quoted && column < limits::columns)
                m_quoted.append({column, *quoted});
            skipSpaces();
            if (quoted && atFieldEnd())
                return withSingleQuotes(*quoted);
            // Reading on would merge rows. Within one line the quotes are just text: "As built" set.
            if (!quoted || quoted->contains(u'\n') || quoted->contains(u'\r')) {
                return Error{
                    Tr::tr("Row %1 has a quotation mark that is not closed. Remove it, or add the closing one.")
                        .arg(m_row)};
            }
        }
        while (!atFieldEnd())
            ++m_position;
        return m_text.sliced(start, m_position - start).toString();
    }

    std::optional<QStringView> takeUpToClosingQuote()
    {
        const qsizetype start = m_position;
        do {
            const qsizetype quote = m_text.indexOf(u'"', m_position);
            if (quote < 0)
                return std::nullopt;
            m_position = quote + 1;
        } while (take(u'"'));
        return m_text.sliced(start, m_position - 1 - start);
    }

    QStringView m_text;
    std::optional<QChar> m_separator;
    qsizetype m_position = 0;
    int m_row = 0;
    QList<QuotedSpan> m_quoted; ///< Of the present record.
    qsizetype m_usualWidth = 0;
};

/// Whether a line with a web address really has several fields. An address may itself hold commas and semicolons.
bool hasFieldsBesideAddress(const QStringList& fields, QChar separator)
{
    if (fields.size() < 2 || std::ranges::none_of(fields, isWebAddress))
        return false;
    if (separator == u'\t' || !isWebAddress(fields.first()))
        return true;

    static const QRegularExpression fileExtension(uR"(\.[a-zA-Z]{3,4}\z)"_s);
    const QString& second = fields.at(1);
    if (fields.first().right(5).contains(fileExtension) && !second.contains(u'='))
        return true;
    return second.isEmpty() || std::any_of(fields.begin() + 1, fields.end(), [](const QString& field) {
               return field.contains(u' ') || isWebAddress(field) || typeNamedBy(field);
           });
}

/// Under a lone URL heading, "…/Plan, level 1.pdf" is one address.
bool isOneFileAddress(const QStringList& fields, QChar separator)
{
    return separator != u'\t' && isWebAddress(fields.first()) && !endsInFileName(fields.first())
           && endsInFileName(fields.last()) && std::none_of(fields.begin() + 1, fields.end(), isWebAddress);
}

/// What speaks for a separator, the strongest first.
struct SeparatorEvidence
{
    qsizetype headings = 0;
    qsizetype splitRows = 0;

    friend auto operator<=>(const SeparatorEvidence&, const SeparatorEvidence&) = default;
};

SeparatorEvidence weighSeparator(QStringView sample, QChar separator)
{
    qsizetype headings = 0;
    qsizetype splitRows = 0;
    qsizetype addressRows = 0;
    qsizetype splitAddressRows = 0;
    bool underLoneHeading = false;
    for (RecordScanner scanner(sample, separator); !scanner.atEnd() && scanner.row() < 10 * limits::leadingRows;) {
        const auto fields = scanner.next();
        if (!fields)
            break;
        if (fields->size() > 1) {
            headings = std::max(headings, headerScore(*fields));
            ++splitRows;
        } else if (addressRows == 0 && headerScore(*fields) > 0) {
            underLoneHeading = true;
        }
        addressRows += int(std::ranges::any_of(*fields, [](const QString& field) { return field.contains(u"://"); }));
        if (!underLoneHeading || !isOneFileAddress(*fields, separator))
            splitAddressRows += int(hasFieldsBesideAddress(*fields, separator));
    }
    if (addressRows > 0)
        splitRows = 2 * splitAddressRows > addressRows ? splitAddressRows : 0;
    return {headings, splitRows};
}

std::optional<QChar> detectSeparator(QStringView text)
{
    constexpr qsizetype sampleSize = 65'536;
    std::optional<QChar> best;
    SeparatorEvidence strongest;
    for (const QChar separator : QStringView(u"\t,;|")) {
        if (const auto evidence = weighSeparator(text.trimmed().left(sampleSize), separator); evidence > strongest) {
            strongest = evidence;
            best = separator;
        }
    }
    return best;
}

} // namespace

Result<Sheet> readDelimitedText(QStringView text)
{
    static const QRegularExpression declaration(uR"re(\A\x{FEFF}?"?sep=([^"\r\n])"?[,;\t ]*(?:\r\n?|\n|\z))re"_s,
                                                QRegularExpression::CaseInsensitiveOption);
    const auto declared = declaration.match(text.left(limits::columns).toString());
    text = text.sliced(declared.capturedLength());
    if (text.startsWith(QChar::ByteOrderMark))
        text = text.sliced(1);

    Sheet sheet;
    CellBudget budget(text.size());
    const std::optional<QChar> separator = declared.hasMatch() ? declared.captured(1).front() : detectSeparator(text);
    RecordScanner scanner(text, separator);
    while (!scanner.atEnd()) {
        auto fields = scanner.next();
        if (!fields)
            return fields.error();
        if (fields->size() == 1 && fields->first().startsWith(u"```")) // The fence around text from a chat or a wiki.
            continue;
        Row row{.number = scanner.row(), .width = fields->size()};
        if (!separator)
            *fields = splitListLine(fields->first());
        for (qsizetype column = 0; column < fields->size(); ++column) {
            if (const auto placed = budget.place(row, column, fromCsvText(std::move((*fields)[column]))); !placed)
                return placed.error();
        }
        if (const auto added = appendRow(sheet, std::move(row)); !added)
            return added.error();
    }
    return sheet;
}

} // namespace pulldesk
