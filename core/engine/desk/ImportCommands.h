#pragma once

#include "core/engine/desk/DocumentCommands.h"
#include "core/registers/Register.h"

namespace pulldesk {

struct AddedRow
{
    qsizetype row = 0;      ///< An index into Register::rows.
    qsizetype document = 0; ///< An index into ImportReport::documents.
};

/// What a row has changed of a known document.
struct RowChange
{
    qsizetype row = 0; ///< An index into Register::rows.
    Change change;
};

/// A row whose number another row or document has too, for a person to merge.
struct DoubtfulRow
{
    qsizetype row = 0; ///< An index into Register::rows.
    std::optional<DocumentId> document;
    std::optional<DocumentId> namesake;

    QString reason() const;
};

struct ImportReport
{
    std::optional<ActionId> id; ///< None in a dry run.
    qint64 added = 0;
    qint64 known = 0;
    qint64 updated = 0;        ///< Those of the known whose details changed.
    QList<Document> documents; ///< In a dry run, new ones have no id.
    QList<AddedRow> addedRows;
    QList<RowChange> changes;
    QList<DoubtfulRow> doubts;
    QList<SkippedRow> skipped;
    QStringList remarks;
};

struct Reading
{
    Register content;
    ReadingChoices choices; ///< With what was remembered.
};

/// Turning the rows of a register into documents.
class ImportCommands
{
public:
    enum class Run { Real, Dry };
    enum class Memory { Use, Ignore };

    explicit ImportCommands(DeskContext& context);

    /// Reads a register with `choices`, and where they are silent with those that were remembered for its layout.
    Result<Reading> read(const QList<Sheet>& sheets, ReadingChoices choices, Memory memory = Memory::Use);
    /// Keeps the person's part of these choices for the next register of this layout.
    Result<void> remember(const Reading& reading);

    /// `defaults` fill the cells that the register lacks, for new documents. An empty cell erases nothing.
    /// Rows are saved in slices: a kill leaves the first ones, each whole, and importing again adds the rest.
    /// `name` is what the history calls the register.
    Result<ImportReport> importRegister(const Register& source, const DocumentChange& defaults, Run run = Run::Real,
                                        const QString& name = {});

private:
    DeskContext& m_context;
};

} // namespace pulldesk
