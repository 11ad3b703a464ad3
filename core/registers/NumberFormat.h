#pragma once

#include <QDate>
#include <QList>
#include <QString>

namespace pulldesk {

/// The day from which a workbook counts its dates.
enum class DateSystem { From1900, From1904 };

/// One of Excel's number formats, such as 000, "RFI-"0.00 or d-mmm-yy. Numbers show as in an English Excel, but
/// the short date, which follows the reader's Windows settings, is always year-month-day. Fractions and conditions
/// show as General.
class NumberFormat
{
public:
    /// General.
    NumberFormat() = default;
    explicit NumberFormat(QStringView code);
    /// A format that a workbook refers to by number alone.
    static NumberFormat builtIn(int id);

    QString show(double value, DateSystem dates) const;
    /// The day that the value stands for. Invalid unless the format shows a day or a year.
    QDate dateOf(double value, DateSystem dates) const;
    /// The tokens of the longest section. Showing a number takes time in step with them.
    qsizetype length() const;

    struct Token
    {
        enum class Kind { Literal, General, Digit, Point, Comma, Percent, Exponent, DatePart, Elapsed, AmPm };

        Kind kind = Kind::Literal;
        QString text;
    };
    using Section = QList<Token>;

private:
    QList<Section> m_sections; // for positive, negative and zero values
};

} // namespace pulldesk
