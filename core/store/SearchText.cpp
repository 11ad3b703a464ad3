#include "core/store/SearchText.h"

#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

QString withoutMarks(QString text)
{
    return text.removeIf([](QChar character) { return character == u'-' || character == u'.' || character == u'_'; });
}

} // namespace

QString searchable(const QString& text)
{
    QString plain = text.normalized(QString::NormalizationForm_D).toCaseFolded();
    plain.removeIf([](QChar character) { return character.category() == QChar::Mark_NonSpacing; });
    return plain;
}

QString sortName(const QString& text)
{
    constexpr qsizetype longest = 48;
    const QString name = searchable(text);
    QString key;
    for (qsizetype i = 0; i < name.size() && key.size() < longest;) {
        if (!name[i].isDigit()) {
            key += name[i++];
            continue;
        }
        while (i + 1 < name.size() && name[i] == u'0' && name[i + 1].isDigit())
            ++i;
        const qsizetype start = i;
        while (i < name.size() && name[i].isDigit())
            ++i;
        key += QString::number(std::min<qsizetype>(i - start, 9)) + name.sliced(start, i - start);
    }
    return key;
}

QString globFor(QString word)
{
    return u'*' + word.replace(u'[', "[[]"_L1).replace(u'*', "[*]"_L1).replace(u'?', "[?]"_L1) + u'*';
}

QString squeezed(const QString& number, const QString& title)
{
    return u'\n' + withoutMarks(searchable(number)).remove(u' ') + u'\n' + withoutMarks(searchable(title));
}

QStringList wordsOf(const QString& text)
{
    return searchable(text).split(u' ', Qt::SkipEmptyParts);
}

QStringList spellingsOf(const QString& word)
{
    static const QRegularExpression numbered(uR"(\A(\D+|(?=0))(0*)([1-9]\d?)\z)"_s);
    const QString bare = withoutMarks(word);
    QStringList spellings{word, bare};
    if (const auto match = numbered.match(bare); match.hasMatch()) {
        // Whoever types zeros has typed the whole number: "a001" is "a1", but not the start of "a101".
        const auto end = match.capturedLength(2) > 0 ? "\n"_L1 : ""_L1;
        for (const auto zeros : {""_L1, "0"_L1, "00"_L1})
            spellings << match.captured(1) + zeros + match.captured(3) + end;
    }
    spellings.removeAll(QString());
    spellings.removeDuplicates();
    return spellings;
}

void addWords(Conditions& where, const QString& column, const QString& text)
{
    for (const QString& word : wordsOf(text)) {
        QStringList choices;
        QVariantList patterns;
        for (const QString& spelling : spellingsOf(word)) {
            choices << column + " GLOB ?"_L1;
            patterns << globFor(spelling);
        }
        where.addWith(choices.join(u" OR "), patterns);
    }
}

} // namespace pulldesk
