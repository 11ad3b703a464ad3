#pragma once

#include "core/registers/Limits.h"
#include "core/registers/Register.h"
#include "tests/fuzz/Require.h"

namespace pulldesk {

/// Whatever the bytes, an import ends in a reason, or in rows that keep the readers' promises.
inline void checkImport(const QByteArray& file)
{
    const auto sheets = readWorkbookBytes(file);
    if (!sheets) {
        REQUIRE(!sheets.error().message.isEmpty());
        return;
    }
    REQUIRE(!sheets->isEmpty());
    for (const Sheet& sheet : *sheets) {
        int previous = 0;
        for (const Row& row : sheet.rows) {
            REQUIRE(row.number > std::exchange(previous, row.number));
            REQUIRE(!row.cells.isEmpty() && row.cells.size() <= limits::columns && !row.cells.last().isBlank());
        }
    }

    const auto result = readRegister(*sheets, {});
    if (!result) {
        REQUIRE(!result.error().message.isEmpty());
        return;
    }
    REQUIRE(result->sheets.size() == sheets->size());
    REQUIRE(result->question.isEmpty() || (result->rows.isEmpty() && result->skipped.isEmpty()));
    qsizetype rows = 0;
    for (qsizetype index = 0; index < sheets->size(); ++index) {
        const SheetReading& reading = result->sheets.at(index);
        REQUIRE(reading.used == reading.whyNot.isEmpty());
        for (const QString& name : reading.columns.values() + reading.ignoredColumns)
            REQUIRE(reading.headings.contains(name));
        if (reading.used)
            rows += sheets->at(index).rows.size() - int(reading.headerRow > 0);
    }
    REQUIRE(result->rows.size() + result->skipped.size() <= rows);
    for (const RegisterRow& row : result->rows) {
        REQUIRE(row.url.isEmpty()
                    ? !row.number.isEmpty()
                    : row.url.isValid() && row.url.scheme().startsWith(u"http") && row.url.userInfo().isEmpty());
    }
}

} // namespace pulldesk
