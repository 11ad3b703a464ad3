#include "core/domain/DeadLetter.h"

#include "core/domain/Text.h"

namespace pulldesk {

QString displayName(DeadLetterState state)
{
    switch (state) {
    case DeadLetterState::Open:
        return Tr::tr("Open");
    case DeadLetterState::Snoozed:
        return Tr::tr("Snoozed");
    case DeadLetterState::Requeued:
        return Tr::tr("Re-enqueued");
    case DeadLetterState::Dismissed:
        return Tr::tr("Dismissed");
    case DeadLetterState::Resolved:
        return Tr::tr("Resolved");
    }
    Q_UNREACHABLE();
}

QString displayName(DeadLetterAction action)
{
    switch (action) {
    case DeadLetterAction::Opened:
        return Tr::tr("Opened");
    case DeadLetterAction::FailedAgain:
        return Tr::tr("Failed again");
    case DeadLetterAction::Requeued:
        return Tr::tr("Re-enqueued");
    case DeadLetterAction::Snoozed:
        return Tr::tr("Snoozed");
    case DeadLetterAction::Dismissed:
        return Tr::tr("Dismissed");
    case DeadLetterAction::Reopened:
        return Tr::tr("Reopened");
    case DeadLetterAction::Noted:
        return Tr::tr("Note");
    case DeadLetterAction::UrlCorrected:
        return Tr::tr("URL corrected");
    case DeadLetterAction::Accepted:
        return Tr::tr("File accepted as it is");
    case DeadLetterAction::SuppliedByHand:
        return Tr::tr("File supplied by hand");
    case DeadLetterAction::Resolved:
        return Tr::tr("Resolved");
    case DeadLetterAction::Raised:
        return Tr::tr("Raised");
    case DeadLetterAction::Assigned:
        return Tr::tr("Assigned");
    case DeadLetterAction::Chased:
        return Tr::tr("Chased");
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk
