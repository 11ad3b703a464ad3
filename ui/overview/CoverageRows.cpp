#include "ui/overview/CoverageRows.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {

QList<Coverage> sumByProject(const QList<Coverage>& coverage)
{
    QList<Coverage> sums;
    for (const Coverage& cell : coverage) {
        if (sums.isEmpty() || sums.last().project != cell.project)
            sums << Coverage{cell.project};
        sums.last().add(cell);
    }
    std::ranges::stable_sort(sums, {}, [](const Coverage& sum) {
        return std::pair(sum.gaps() == 0 && listIsInOrder(sum), sum.caveat.isEmpty());
    });
    return sums;
}

qint64 projectId(const Coverage& cell)
{
    return qint64(qHash(cell.project));
}

CellView currentCell(const Coverage& cell)
{
    return {Tr::tr("%L1 of %L2").arg(cell.count(Health::Current)).arg(expectedCount(cell))};
}

CellView gapsCell(const Coverage& cell)
{
    QStringList gaps;
    std::optional<Health> worst;
    if (!listIsInOrder(cell)) {
        worst = cell.listing;
        gaps << Tr::tr("Vendor's list: %1").arg(displayName(cell.listing.value()).toLower());
    }
    for (const Health health : gapHealths()) {
        if (cell.count(health) > 0) {
            gaps << u"%L1 %2"_s.arg(cell.count(health)).arg(displayName(health).toLower());
            worst = std::min(health, worst.value_or(health));
        }
    }
    if (worst)
        return {gaps.join(u", "), {}, iconOf(*worst), toneOf(*worst)};
    if (expectedCount(cell) == 0)
        return {cell.listing ? Tr::tr("Empty list, or no access") : Tr::tr("Not pulled"), {}, "dash", Tone::Muted};
    if (!cell.caveat.isEmpty())
        return {Tr::tr("List may be incomplete"), {}, "warning", Tone::Warning};
    if (const qint64 byHand = cell.count(Health::ByHand); byHand > 0)
        return {Tr::tr("Complete, %L1 by hand").arg(byHand), {}, iconOf(Health::ByHand), toneOf(Health::ByHand)};
    return {Tr::tr("Complete"), {}, "check", Tone::Good};
}

qint64 expectedCount(const Coverage& cell)
{
    return cell.count(Health::Current) + cell.count(Health::ByHand) + cell.gaps();
}

bool listIsInOrder(const Coverage& cell)
{
    return cell.listing.value_or(Health::Current) == Health::Current;
}

} // namespace pulldesk::ui
