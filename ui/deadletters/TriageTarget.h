#pragma once

#include "core/engine/desk/Queries.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// What the triage actions would act on.
struct TriageTarget
{
    QList<DeadLetterId> ids;
    bool isWholeGroup = false;
    bool isEveryGroup = false;            ///< As when the page has just opened.
    std::optional<DeadLetterState> state; ///< If they are known to share one.
    std::optional<Origin> origin;         ///< The same.
    std::optional<DeadLetterDetail> only; ///< If there is just one, once it is loaded.

    Seen seen() const { return {only ? only->row.letter.state : state}; }

    /// "3 dead letters", or "3 findings".
    QString name(qsizetype count) const
    {
        return origin == Origin::Finding ? counted(count, Tr::tr("%1 finding"), Tr::tr("%1 findings"))
                                         : counted(count, Tr::tr("%1 dead letter"), Tr::tr("%1 dead letters"));
    }
    QString name() const { return name(ids.size()); }
};

/// `done`, which also says where a colleague was first.
inline Toast toastFor(const Triaged& triaged, Toast done)
{
    if (triaged.forestalled.isEmpty())
        return done;
    if (triaged.letters.isEmpty())
        return {triaged.describeForestalled(), Tone::Warning};
    done.text += u' ' + triaged.describeForestalled();
    done.tone = Tone::Warning;
    return done;
}

} // namespace pulldesk::ui
