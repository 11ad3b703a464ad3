#include "core/engine/desk/DocumentChange.h"

namespace pulldesk {

DocumentChange DocumentChange::ofFilled(const QString& title, const IssuerFacts& facts)
{
    const auto text = [](const QString& given) { return given.isEmpty() ? std::nullopt : std::optional(given); };
    const auto date = [](QDate given) { return given.isValid() ? std::optional(given) : std::nullopt; };
    return {.title = text(title),
            .revisionLabel = text(facts.edition.label),
            .issuedOn = date(facts.edition.issuedOn),
            .issuerStatus = text(facts.status),
            .dueOn = date(facts.dueOn),
            .ballInCourt = text(facts.ballInCourt),
            .discipline = text(facts.discipline),
            .category = text(facts.category)};
}

void DocumentChange::applyTo(DocumentDetails& details) const
{
    const auto apply = [](auto& member, const auto& wanted) { member = wanted.value_or(member); };
    apply(details.url, url);
    apply(details.type, type);
    apply(details.project, project);
    apply(details.number, number);
    apply(details.title, title);
    apply(details.account, account);
    apply(details.schedule, schedule);
    apply(details.ifMatch, ifMatch);
    apply(details.pulling, pulling);
    apply(details.facts.edition.label, revisionLabel);
    apply(details.facts.edition.issuedOn, issuedOn);
    apply(details.facts.status, issuerStatus);
    apply(details.facts.dueOn, dueOn);
    apply(details.facts.ballInCourt, ballInCourt);
    apply(details.facts.discipline, discipline);
    apply(details.facts.category, category);
}

} // namespace pulldesk
