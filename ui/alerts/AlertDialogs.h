#pragma once

#include "core/domain/Alert.h"

#include <functional>

class QWidget;

namespace pulldesk {
class AlertSetup;
}

namespace pulldesk::ui {

class Backend;

QString formatName(AlertFormat format);

// Each stays open, with what was typed, until its change is saved, and then calls `done`.

void askToAddAlert(QWidget* parent, AlertSetup& setup, const std::function<void(const Alert&)>& done);
void askToRemoveAlert(QWidget* parent, AlertSetup& setup, const Alert& alert,
                      const std::function<void(const Alert&)>& done);
void askForHeartbeat(QWidget* parent, Backend& backend, const QString& current, const std::function<void()>& done);

} // namespace pulldesk::ui
