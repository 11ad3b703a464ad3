#pragma once

#include "core/engine/desk/DocumentCommands.h"
#include "core/registers/Register.h"

namespace pulldesk {

struct ImportReport
{
    qint64 added = 0;
    qint64 known = 0;
    qint64 updated = 0;        ///< Those of the known whose details changed.
    QList<Document> documents; ///< In a dry run, new ones have no id.
    QList<SkippedRow> skipped;
};

/// Turning the rows of a register into documents.
class ImportCommands
{
public:
    enum class Run { Real, Dry };

    explicit ImportCommands(DeskContext& context);

    /// `defaults` fill the cells that the register lacks, for new documents. An empty cell erases nothing.
    /// Rows are saved in slices: a kill leaves the first ones, each whole, and importing again adds the rest.
    Result<ImportReport> importRegister(const Register& source, const DocumentChange& defaults, Run run = Run::Real);

private:
    DeskContext& m_context;
};

} // namespace pulldesk
