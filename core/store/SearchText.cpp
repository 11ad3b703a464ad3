#include "core/store/SearchText.h"

#include "core/domain/Text.h"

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
    const QString bare = withoutMarks(word);
    return bare == word || bare.isEmpty() ? QStringList{word} : QStringList{word, bare};
}

void addWords(Conditions& where, const QString& column, const QString& text)
{
    for (const QString& word : wordsOf(text)) {
        if (const QStringList spellings = spellingsOf(word); spellings.size() == 1)
            where.add(column + " GLOB ?"_L1, globFor(word));
        else
            where.add(u"%1 GLOB ? OR %1 GLOB ?"_s.arg(column), globFor(word), globFor(spellings.last()));
    }
}

} // namespace pulldesk
