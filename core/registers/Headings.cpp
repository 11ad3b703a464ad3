#include "core/registers/Headings.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/HeadingWords.h"

#include <QRegularExpression>
#include <QSet>

namespace pulldesk {
namespace {

constexpr qsizetype longestHeading = 80;

QStringList headingWords(QStringView heading)
{
    static const QRegularExpression wordStart(uR"((?<=\p{Ll})(?=\p{Lu}))"_s);
    static const QRegularExpression remark(uR"((?<=.)[(\[].*[)\]]|\p{Mn})"_s);
    static const QRegularExpression numberSign(uR"(#|\bn\.?\s?°)"_s);
    static const QRegularExpression gap(uR"([^\p{L}\p{N}]+)"_s);

    QString text = heading.left(longestHeading).toString().replace(wordStart, u" "_s);
    text = text.normalized(QString::NormalizationForm_KD).toLower();
    QStringList words = text.remove(remark).replace(numberSign, u" no "_s).split(gap, Qt::SkipEmptyParts);
    if (words == QStringList{u"number"_s}) // Likelier than a bare "No." or "#", which often just counts the rows.
        return words;
    for (QString& word : words)
        word = usualForm(word);
    words.removeAll(QString());
    return words;
}

} // namespace

bool Heading::marksHeader() const
{
    return !isLoose() && !isIssuerFact(field);
}

bool isIssuerFact(Field field)
{
    return field >= Field::RevisionLabel && field <= Field::Category;
}

QString headingText(const Cell& cell)
{
    return singleLine(withoutPadding(cell.text).left(longestHeading).toString()).simplified();
}

QString headingKey(QStringView text)
{
    return headingWords(withoutPadding(text)).join(QString());
}

std::optional<Heading> recognizeHeading(QStringView text)
{
    const QStringView heading = withoutPadding(text);
    if (heading.isEmpty() || heading.size() > longestHeading || heading.contains(u"://"))
        return std::nullopt;

    const QStringList words = headingWords(heading);
    if (const auto known = headingWithKey(words.join(QString())))
        return known;
    // In two languages, or with two names: "Plannummer / Drawing no.".
    if (const qsizetype slash = heading.indexOf(u'/'); slash > 0) {
        const auto first = headingWithKey(headingKey(heading.first(slash)));
        const auto second = headingWithKey(headingKey(heading.sliced(slash + 1)));
        if (first && second && first->field == second->field)
            return first->certainty <= second->certainty ? first : second;
    }
    const auto namesLink = [](const QString& word) { return word == "url"_L1 || word == "link"_L1; };
    if (!words.isEmpty() && words.size() <= 3 && (namesLink(words.first()) || namesLink(words.last())))
        return Heading{.field = Field::Url, .certainty = Certainty::Loose};
    return std::nullopt;
}

bool isLabel(const Cell& cell)
{
    return withoutPadding(cell.text).endsWith(u':');
}

std::optional<DocumentType> typeNamedBy(QStringView text)
{
    if (text.isEmpty() || text.size() > longestHeading)
        return std::nullopt;
    const auto type = parseDocumentType(text);
    return type ? std::optional(*type) : std::nullopt;
}

qsizetype headerScore(const QStringList& texts)
{
    QSet<Field> fields;
    bool isMarked = false;
    bool hasNumber = false;
    for (const QString& text : texts) {
        if (isWebAddress(text))
            return 0;
        if (const auto heading = recognizeHeading(text)) {
            fields.insert(heading->field);
            isMarked = isMarked || heading->marksHeader() || heading->field == Field::Url;
        } else {
            hasNumber = hasNumber || looksLikeNumber(text);
        }
    }
    if (hasNumber && !isMarked)
        return 0;
    return fields.size() > 1 || fields.contains(Field::Url) ? fields.size() : 0;
}

} // namespace pulldesk
