#pragma once

#include "core/registers/Register.h"

#include <span>

namespace pulldesk {

/// What can be said of many rows at once.
enum class RowRemark { PassedOver, Hidden, Struck, OnDrive, Computed, NoDate, BadFact, UnknownType, Cut };

/// Gathers what is to be said about the rows of all sheets, to say each thing once.
class RowRemarks
{
public:
    /// Only the first example is kept. `sheet` is empty unless several are read.
    void note(RowRemark remark, const QString& sheet, int row, QStringView example = {});

    /// Empty if no row was noted.
    QString text(RowRemark remark) const;
    QStringList texts() const;

private:
    struct Tally
    {
        qsizetype count = 0;
        QStringList places; ///< The first few.
        QString example;
        std::pair<QString, int> last; ///< Two cells of one row count once.
    };

    QMap<RowRemark, Tally> m_tallies;
};

/// Names the numbers that a hidden row of one sheet shares with a visible one. `hidden` holds row numbers, rising.
QStringList remarksOnHiddenTwins(std::span<const RegisterRow> rows, const QList<int>& hidden);

} // namespace pulldesk
