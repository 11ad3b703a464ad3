#include "ui/common/AccountCells.h"

#include "core/vendors/Vendors.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

CellView accountCell(const Account& account)
{
    if (const QString vendor = vendorOf(account.kind).name; !account.name.contains(vendor, Qt::CaseInsensitive))
        return {account.name, vendor};
    if (!usesOAuth(account.grant))
        return {account.name};
    return {account.name, account.grant == Grant::Code ? Tr::tr("Personal sign-in") : Tr::tr("Service account")};
}

CellView healthCell(const AccountHealth& health, Instant now)
{
    if (health.hold && health.hold->cause == HoldCause::SignIn)
        return {Tr::tr("Sign-in needed"), health.hold->reason, "error", Tone::Bad};
    if (health.hold)
        return {Tr::tr("On hold"), health.hold->reason, "hold", Tone::Warning};
    const QString checked =
        health.lastCheckedAt ? Tr::tr("Checked %1").arg(describeTime(*health.lastCheckedAt, now)) : QString();
    if (health.openDeadLetters > 0)
        return {counted(health.openDeadLetters, Tr::tr("%1 dead letter"), Tr::tr("%1 dead letters")), checked, "error",
                Tone::Bad};
    if (!health.lastCheckedAt)
        return {Tr::tr("Not checked"), {}, "clock", Tone::Warning};
    if (health.gaps > 0)
        return {counted(health.gaps, Tr::tr("%1 gap"), Tr::tr("%1 gaps")), checked, "warning", Tone::Warning};
    return {Tr::tr("Working"), checked, "check", Tone::Good};
}

CellView quotaCell(const AccountHealth& health, Instant now)
{
    if (!health.quota || health.quota->resetsAt <= now)
        return {.text = Tr::tr("None stated"), .tone = Tone::Muted};
    const Quota& quota = *health.quota;
    return {quota.limit ? Tr::tr("%L1 of %L2 left").arg(quota.remaining).arg(*quota.limit)
                        : Tr::tr("%L1 left").arg(quota.remaining),
            Tr::tr("Renews %1").arg(describeTime(quota.resetsAt, now))};
}

} // namespace pulldesk::ui
