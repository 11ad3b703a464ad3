#pragma once

#include "ui/shell/HelpSearch.h"

#include <QDialog>

#include <optional>

class QLabel;
class QLineEdit;
class QListWidget;
class QTextBrowser;

namespace pulldesk::ui {

/// The manual, with its contents and a search.
class HelpWindow : public QDialog
{
    Q_OBJECT

public:
    explicit HelpWindow(QWidget* parent);

    /// `page` is relative to the project's root: "docs/triage.md".
    void showPage(const QString& page);

private:
    struct Place
    {
        QUrl page;
        int scroll = 0;
    };

    void addKeys();
    void load(const QUrl& page);
    void followLink(const QUrl& link);
    void goBack();
    void search();
    void showHit(const HelpHit& hit);
    void markWords();

    QLineEdit* m_query;
    QAction* m_back;
    QLabel* m_count;
    QListWidget* m_contents;
    QListWidget* m_results;
    QTextBrowser* m_text;
    QList<HelpPage> m_pages = helpContents();
    std::optional<HelpSearch> m_search; ///< Made for the first query.
    QList<HelpHit> m_hits;
    QUrl m_page;
    QList<Place> m_trail; ///< Where each link was followed from.
};

} // namespace pulldesk::ui
