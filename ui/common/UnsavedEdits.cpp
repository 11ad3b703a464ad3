#include "ui/common/UnsavedEdits.h"

#include "ui/common/FormDialog.h"

namespace pulldesk::ui {

void UnsavedEdits::hold(QWidget* form, Saver saver)
{
    m_form = form;
    m_saver = std::move(saver);
}

void UnsavedEdits::release(const QWidget* form)
{
    if (m_form == form)
        m_form.clear();
}

void UnsavedEdits::afterSaving(const Next& next) const
{
    if (!any())
        return next();
    // The tray can ask while the window is minimised, or while the form is asking already.
    QWidget* window = m_form->window();
    window->setWindowState(window->windowState() & ~Qt::WindowMinimized);
    if (std::ranges::none_of(m_form->findChildren<FormDialog*>(), &QDialog::isVisible))
        m_saver(next);
}

} // namespace pulldesk::ui
