#pragma once

#include <QString>

class QWidget;

namespace pulldesk::ui {

/// A card of the Settings page.
QWidget* makeSection(const QString& title, QWidget* content);
/// One that shows only its title and `summary` until it is opened, by the button that is called `name`.
QWidget* makeFoldedSection(const char* name, const QString& title, const QString& summary, QWidget* content);

} // namespace pulldesk::ui
