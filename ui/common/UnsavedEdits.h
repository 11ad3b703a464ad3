#pragma once

#include <QPointer>
#include <QWidget>

#include <functional>

namespace pulldesk::ui {

/// What a person has entered on a page, and is not in force yet. Whatever would drop it or act without it goes through
/// afterSaving(). Leaving the page does too, so only one page has such edits at a time.
class UnsavedEdits
{
public:
    using Next = std::function<void()>;
    /// Saves the edits, or asks what to do with them. Unless the person stays with them, it then calls `next`.
    using Saver = std::function<void(const Next& next)>;

    void hold(QWidget* form, Saver saver);
    void release(const QWidget* form);

    bool any() const { return m_form && m_form->isVisibleTo(m_form->window()); }
    /// Calls `next` at once if there are none.
    void afterSaving(const Next& next) const;

private:
    QPointer<QWidget> m_form;
    Saver m_saver;
};

} // namespace pulldesk::ui
