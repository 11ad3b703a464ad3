#include "ui/shell/HelpSearch.h"

#include "core/domain/Text.h"

#include <QTextBlock>
#include <QTextDocument>

#include <map>

namespace pulldesk::ui {

namespace {

qsizetype countMatching(const QList<QRegularExpression>& words, const QString& text)
{
    return std::ranges::count_if(words, [&](const QRegularExpression& word) { return text.contains(word); });
}

/// From a word or two before the first match.
QString excerptOf(const QString& text, const QList<QRegularExpression>& words)
{
    constexpr qsizetype lead = 12;
    qsizetype first = text.size();
    for (const QRegularExpression& word : words) {
        if (const qsizetype at = text.indexOf(word); at >= 0)
            first = std::min(first, at);
    }
    const qsizetype space = first > lead && first < text.size() ? text.lastIndexOf(u' ', first - lead) : -1;
    return singleLine(space < 0 ? text : u'…' + text.mid(space + 1));
}

} // namespace

HelpSearch::HelpSearch(const QList<HelpPage>& pages)
{
    for (const HelpPage& page : pages) {
        QTextDocument document;
        document.setMarkdown(readHelpPage(page.address));
        for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
            if (block == document.begin() || block.blockFormat().headingLevel() > 0)
                m_sections << Section{page, block.blockNumber()};
            m_sections.last().blocks << block.text();
        }
    }
}

QList<QRegularExpression> HelpSearch::patternsOf(const QString& query)
{
    QList<QRegularExpression> patterns;
    for (const QString& word : query.simplified().split(u' ', Qt::SkipEmptyParts))
        patterns << QRegularExpression(uR"((?<![\p{L}\d]))"_s + QRegularExpression::escape(word),
                                       QRegularExpression::CaseInsensitiveOption);
    return patterns;
}

QList<HelpHit> HelpSearch::find(const QString& query) const
{
    using Rank = std::pair<qsizetype, qsizetype>;
    const QList<QRegularExpression> words = patternsOf(query);
    std::multimap<Rank, HelpHit, std::greater<>> ranked;
    for (const Section& section : m_sections) {
        if (words.isEmpty() || countMatching(words, section.blocks.join(u'\n')) < words.size())
            continue;
        const auto matching = [&](const QString& block) { return countMatching(words, block); };
        const auto best = std::ranges::max_element(section.blocks, {}, matching);
        const qsizetype place = best - section.blocks.cbegin();
        // A heading is shown already, so what follows it tells more.
        const QString excerpt = excerptOf(section.blocks.value(std::max<qsizetype>(place, 1)), words);
        ranked.emplace(Rank(matching(section.blocks.first()), matching(*best)),
                       HelpHit{section.page, section.blocks.first(), excerpt, section.firstBlock + int(place)});
    }
    QList<HelpHit> hits;
    for (const auto& [rank, hit] : ranked)
        hits << hit;
    return hits;
}

} // namespace pulldesk::ui
