#pragma once

#include "core/domain/DocumentType.h"
#include "core/domain/IssuerFacts.h"

#include <QUrl>

namespace pulldesk {

/// One document as a register describes it. Text that the register lacks is empty.
struct RegisterRow
{
    int row = 0; ///< As a spreadsheet numbers it, from 1.
    QUrl url;    ///< Empty for a document that is expected.
    std::optional<DocumentType> type;
    QString project;
    QString number;
    QString title;
    QString account;
    QString schedule;
    IssuerFacts facts;
    QString sheet; ///< Empty unless several sheets are read.
};

struct SkippedRow
{
    int row = 0;
    QString reason;
    QString number;
    QString title;
    QString sheet;
};

} // namespace pulldesk
