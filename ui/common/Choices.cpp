#include "ui/common/Choices.h"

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

} // namespace pulldesk::ui
