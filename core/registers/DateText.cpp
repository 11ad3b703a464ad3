#include "core/registers/DateText.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"

#include <QHash>
#include <QLocale>

namespace pulldesk {
namespace {

QString plainWord(const QString& word)
{
    QString plain = word.normalized(QString::NormalizationForm_KD).toLower();
    plain.removeIf([](QChar c) { return !c.isLetter(); });
    return plain;
}

struct CalendarWords
{
    QHash<QString, int> months; ///< 0 for a word that is different months in different languages.
    QStringList fillers{u"of"_s, u"de"_s, u"del"_s, u"st"_s, u"nd"_s, u"rd"_s, u"th"_s,
                        u"er"_s, u"r"_s,  u"t"_s,   u"at"_s, u"年"_s, u"月"_s, u"日"_s}; ///< And the weekdays.
};

CalendarWords gatherCalendarWords()
{
    CalendarWords words{.months = {{u"sept"_s, 9}, {u"mrz"_s, 3}, {u"janner"_s, 1}}};
    for (const auto language : {QLocale::English, QLocale::German, QLocale::French, QLocale::Spanish, QLocale::Italian,
                                QLocale::Portuguese, QLocale::Dutch, QLocale::Swedish, QLocale::Danish,
                                QLocale::NorwegianBokmal, QLocale::Polish, QLocale::Czech}) {
        const QLocale locale(language);
        for (const auto format : {QLocale::LongFormat, QLocale::ShortFormat}) {
            for (int month = 1; month <= 12; ++month) {
                for (const QString& name :
                     {locale.monthName(month, format), locale.standaloneMonthName(month, format)}) {
                    const QString word = plainWord(name);
                    words.months.insert(word, words.months.value(word, month) == month ? month : 0);
                }
            }
            for (int day = 1; day <= 7; ++day)
                words.fillers.append(plainWord(locale.dayName(day, format)));
        }
    }
    return words;
}

QDate dateFrom(const QString& year, int month, const QString& day)
{
    constexpr int firstYearOfLastCentury = 70;
    int number = year.toInt();
    if (year.size() == 2)
        number += number < firstYearOfLastCentury ? 2000 : 1900;
    return number >= 1900 && number < 2200 && day.size() <= 2 ? QDate(number, month, day.toInt()) : QDate();
}

/// Excel's count of days, which a date shows as when its cell has lost its format. From 1982 to 2091.
QDate dayOfPlainSerial(QStringView text)
{
    const double serial = text.toDouble();
    return serial >= 30'000 && serial < 70'000 ? QDate(1899, 12, 30).addDays(qint64(serial)) : QDate();
}

/// The runs of digits and of letters, up to the hour of a time.
QStringList partsBeforeTime(const QString& text)
{
    QStringList parts;
    QChar previous = u' ';
    for (const QChar character : text) {
        if (character == u':' && previous.isDigit())
            return parts.first(parts.size() - 1);
        if ((character.isDigit() && previous.isDigit()) || (character.isLetter() && previous.isLetter()))
            parts.last() += character;
        else if (character.isDigit() || character.isLetter())
            parts.append(character);
        previous = character;
    }
    return parts;
}

DateReading inAnyOrder(QDate date)
{
    return {date, date};
}

} // namespace

QDate DateReading::in(DateOrder order) const
{
    return (order == DateOrder::DayFirst && dayFirst.isValid()) || !monthFirst.isValid() ? dayFirst : monthFirst;
}

DateReading readDate(const Cell& cell)
{
    constexpr qsizetype longestDate = 60;
    if (cell.date.ok())
        return inAnyOrder(
            QDate(int(cell.date.year()), int(unsigned(cell.date.month())), int(unsigned(cell.date.day()))));
    const QStringView shown = withoutPadding(cell.text);
    if (shown.isEmpty() || shown.size() > longestDate)
        return {};

    static const CalendarWords calendar = gatherCalendarWords();
    if (const QDate day = dayOfPlainSerial(shown); day.isValid())
        return inAnyOrder(day);
    QStringList numbers;
    std::optional<int> month;
    for (const QString& part : partsBeforeTime(shown.toString().normalized(QString::NormalizationForm_KC))) {
        if (part.front().isDigit()) {
            numbers.append(part);
            continue;
        }
        // The last month counts, as "mar." is also a Tuesday.
        const QString word = plainWord(part);
        if (calendar.months.contains(word) && (!month || numbers.size() < 2))
            month = calendar.months.value(word);
        else if (!calendar.fillers.contains(word))
            return {};
    }

    if (month && numbers.size() == 2) {
        const bool isYearFirst = numbers.first().size() == 4;
        return inAnyOrder(dateFrom(numbers.at(isYearFirst ? 0 : 1), *month, numbers.at(isYearFirst ? 1 : 0)));
    }
    if (const QString digits = numbers.value(0); !month && numbers.size() == 1 && digits.size() == 8)
        numbers = {digits.first(4), digits.sliced(4, 2), digits.last(2)};
    if (month || numbers.size() != 3)
        return {};
    if (numbers.first().size() == 4)
        return inAnyOrder(dateFrom(numbers.at(0), numbers.at(1).toInt(), numbers.at(2)));
    return {.dayFirst = dateFrom(numbers.at(2), numbers.at(1).toInt(), numbers.at(0)),
            .monthFirst = dateFrom(numbers.at(2), numbers.at(0).toInt(), numbers.at(1))};
}

} // namespace pulldesk
