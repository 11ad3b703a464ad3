#pragma once

#include "ui/shell/HelpPages.h"

#include <QRegularExpression>

namespace pulldesk::ui {

/// A place in the manual.
struct HelpHit
{
    HelpPage page;
    QString heading;
    QString excerpt;
    int block = 0; ///< Its number in a QTextDocument of the page.
};

/// Finds the sections of the manual that have every word of a query.
class HelpSearch
{
public:
    explicit HelpSearch(const QList<HelpPage>& pages);

    /// One pattern for each word, which matches the words that begin with it.
    static QList<QRegularExpression> patternsOf(const QString& query);
    /// The best first: words in a heading, then words in one paragraph, then the manual's own order.
    QList<HelpHit> find(const QString& query) const;

private:
    struct Section
    {
        HelpPage page;
        int firstBlock = 0;
        QStringList blocks; ///< The heading, and then each paragraph or cell.
    };

    QList<Section> m_sections;
};

} // namespace pulldesk::ui
