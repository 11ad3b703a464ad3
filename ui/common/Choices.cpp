#include "ui/common/Choices.h"

#include "core/archive/FileExtension.h"
#include "core/vendors/Vendors.h"

namespace pulldesk::ui {

QComboBox* makeTypeCombo(const QString& none)
{
    QComboBox* combo = makeCombo("type", Tr::tr("Type"));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    if (!none.isEmpty())
        combo->addItem(none);
    for (const DocumentType type : allOf<DocumentType>())
        combo->addItem(displayName(type), keyOf(type));
    return combo;
}

std::optional<DocumentType> chosenType(const QComboBox* combo)
{
    return fromKey<DocumentType>(combo->currentData().toString());
}

void chooseType(QComboBox* combo, std::optional<DocumentType> type)
{
    selectData(combo, type ? keyOf(*type) : QVariant());
}

QComboBox* makeProjectCombo(const QStringList& projects, const QString& current)
{
    QComboBox* combo = makeCombo("project", Tr::tr("Project"));
    combo->setEditable(true);
    combo->setInsertPolicy(QComboBox::NoInsert);
    combo->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    for (const QString& project : projects) {
        if (!project.isEmpty())
            combo->addItem(project);
    }
    combo->setCurrentText(current);
    return combo;
}

QComboBox* makeAccountCombo(const QList<Account>& accounts, std::optional<AccountId> current)
{
    QComboBox* combo = makeCombo("account", Tr::tr("Account"));
    combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    combo->addItem(Tr::tr("None: the link is public"));
    for (const Account& account : accounts)
        combo->addItem(account.name, account.id.value);
    selectData(combo, current ? current->value : QVariant());
    return combo;
}

std::optional<AccountId> chosenAccount(const QComboBox* combo)
{
    return combo->currentData().isValid() ? std::optional(AccountId{combo->currentData().toLongLong()}) : std::nullopt;
}

QString projectName(const QString& project)
{
    return project.isEmpty() ? Tr::tr("No project") : project;
}

QList<Health> gapHealths()
{
    QList<Health> gaps = allOf<Health>();
    gaps.removeIf(std::not_fn(isGap));
    return gaps;
}

const char* iconOf(Health health)
{
    constexpr std::array icons{"error", "dismiss", "pull", "edit", "warning", "later",
                               "clock", "note",    "dash", "stop", "trash",   "check"};
    static_assert(icons.size() == keysOf(Health{}).size());
    return icons.at(std::size_t(health));
}

Tone toneOf(Health health)
{
    constexpr std::array tones{Tone::Bad,     Tone::Warning, Tone::Warning, Tone::Warning, Tone::Warning, Tone::Warning,
                               Tone::Warning, Tone::Accent,  Tone::Muted,   Tone::Muted,   Tone::Muted,   Tone::Good};
    static_assert(tones.size() == keysOf(Health{}).size());
    return tones.at(std::size_t(health));
}

CellView statusCell(const DocumentRow& row)
{
    return {displayName(row.health), row.hold ? Tr::tr("On hold: %1").arg(row.hold->reason) : row.reason,
            iconOf(row.health), toneOf(row.health)};
}

QString describeTitle(const Document& document, const std::optional<Revision>& revision)
{
    const QString title = document.number.isEmpty() ? document.name() : document.title;
    const QString format = extensionOf(revision ? revision->path : QString()).mid(1).toUpper();
    const bool goesUnsaid = format.isEmpty() || format == "PDF"_L1 || title.endsWith(u"(text)")
                            || title.endsWith(u'.' + format, Qt::CaseInsensitive);
    return goesUnsaid ? title : u"%1 (%2)"_s.arg(title, format).trimmed();
}

QString openAtVendorText(std::optional<AccountKind> vendor)
{
    return vendor ? Tr::tr("Open in %1").arg(vendorOf(*vendor).name) : Tr::tr("Open at the vendor");
}

} // namespace pulldesk::ui
