#pragma once

#include "core/domain/Account.h"
#include "core/domain/Document.h"
#include "core/domain/Views.h"
#include "ui/common/CellDelegate.h"
#include "ui/common/Widgets.h"

// The lists that several pages and dialogs choose from. A first item with no data stands for "any" or "unchanged".

namespace pulldesk::ui {

struct Choices
{
    QStringList projects;
    QList<Account> accounts;
};

/// With a first item `none`, unless that is empty.
QComboBox* makeTypeCombo(const QString& none = {});
std::optional<DocumentType> chosenType(const QComboBox* combo);
void chooseType(QComboBox* combo, std::optional<DocumentType> type);

/// Editable, with the known projects to pick from.
QComboBox* makeProjectCombo(const QStringList& projects, const QString& current = {});

QComboBox* makeAccountCombo(const QList<Account>& accounts, std::optional<AccountId> current = {});
std::optional<AccountId> chosenAccount(const QComboBox* combo);

/// "No project" for an empty one.
QString projectName(const QString& project);

/// The states that count as gaps, worst first.
QList<Health> gapHealths();
const char* iconOf(Health health);
Tone toneOf(Health health);
/// Its status, and below it the hold or the reason.
CellView statusCell(const DocumentRow& row);
/// For a column beside its number. It names the file's format, unless that is PDF.
QString describeTitle(const Document& document, const std::optional<Revision>& revision);
/// "Open in Procore".
QString openAtVendorText(std::optional<AccountKind> vendor);

} // namespace pulldesk::ui
