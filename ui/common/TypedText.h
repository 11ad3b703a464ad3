#pragma once

class QDialog;
class QWidget;

namespace pulldesk::ui {

/// Whether a person has typed into one of the fields in `form`. A search is not worth keeping, and does not count.
bool holdsTypedText(const QWidget* form);
/// What the fields in `form` hold now is kept elsewhere, and no longer counts as typed.
void markTypedTextSaved(QWidget* form);
/// While `dialog` holds typed text, Escape and closing its window ask first. reject() does not.
void guardTypedText(QDialog* dialog);

} // namespace pulldesk::ui
