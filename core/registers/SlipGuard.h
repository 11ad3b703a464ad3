#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

/// Finds the rows of delimited text in which a separator outside quotation marks has moved the cells after it.
class SlipGuard
{
public:
    SlipGuard(const Sheet& sheet, const Layout& layout);

    bool hasSlipped(const Row& row) const;

private:
    qsizetype m_columns = 0;   ///< 0 where cells cannot slip, or no header tells.
    qsizetype m_width = 0;     ///< More than m_columns if every row ends in a separator.
    qsizetype m_lastLink = -1; ///< The column of the links, if none to the right of it is read.
    bool m_spacesAreUsual = false;
};

} // namespace pulldesk
