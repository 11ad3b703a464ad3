#include "core/store/GatheredReads.h"

#include <QScopeGuard>

namespace pulldesk {
namespace {

// A read that goes on for longer is most likely a loop, which would be begun again for each of its steps.
constexpr int mostRounds = 6;

} // namespace

void GatheredReads::run(Reads reads, const Ask& ask)
{
    if (m_isGathering) {
        removeFinished(reads);
        if (!reads.isEmpty())
            throw Unanswered();
        return;
    }

    const auto forget = qScopeGuard([this] { *this = {}; });
    m_isGathering = true;
    removeFinished(reads);
    for (int round = 1; !reads.isEmpty(); ++round) {
        m_answers += ask(m_questions.sliced(m_answers.size()));
        m_isGathering = round < mostRounds;
        removeFinished(reads);
    }
}

void GatheredReads::removeFinished(Reads& reads)
{
    for (const auto& read : std::exchange(reads, {})) {
        try {
            read();
        } catch (const Unanswered&) {
            reads << read;
        }
    }
}

std::optional<Rows::Table> GatheredReads::answer(const Question& question)
{
    const qsizetype known = m_questions.indexOf(question);
    if (known >= 0 && known < m_answers.size())
        return m_answers[known];
    if (!m_isGathering)
        return std::nullopt;
    if (known < 0)
        m_questions << question;
    throw Unanswered();
}

} // namespace pulldesk
