#pragma once

#include "core/store/Rows.h"

#include <functional>

namespace pulldesk {

/// Lets several reads share their round trips. Each is run until it asks something new, and is broken off there. Then
/// all those questions go to the server as one, and the reads begin again, with the answers so far at hand.
class GatheredReads
{
public:
    struct Question
    {
        QString sql;
        QVariantList values;

        friend bool operator==(const Question&, const Question&) = default;
    };
    using Reads = QList<std::function<void()>>;
    using Ask = std::function<QList<Rows::Table>(const QList<Question>&)>;

    /// Within one of the reads, it adds to the round that is under way.
    void run(Reads reads, const Ask& ask);

    bool isGathering() const { return m_isGathering; }
    /// Nothing if the question is to be asked by itself, as it is outside of run().
    std::optional<Rows::Table> answer(const Question& question);

private:
    /// Unwinds a read. It is no std::exception, so that nothing takes it for a fault.
    struct Unanswered
    {
    };

    static void removeFinished(Reads& reads);

    bool m_isGathering = false;
    QList<Question> m_questions;
    QList<Rows::Table> m_answers; ///< To the first so many of them.
};

} // namespace pulldesk
