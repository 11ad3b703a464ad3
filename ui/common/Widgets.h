#pragma once

#include "core/domain/Text.h"
#include "core/domain/Time.h"
#include "ui/common/Theme.h"

#include <QAction>
#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QToolButton>

// Small makers that keep the pages alike. A `name` is the object name, by which tests find things.

class QButtonGroup;
class QScrollArea;

namespace pulldesk::ui {

enum class TextStyle { Body, Muted, Heading, Title, Figure, Error };

/// A label that wraps, and shows its text as plain text whatever the text looks like.
QLabel* makeLabel(const QString& text = {}, TextStyle style = TextStyle::Body, const char* name = "");
/// Changes its colour only.
void setTextStyle(QLabel* label, TextStyle style);
/// Changes the look that a widget takes from the style sheet.
void setRole(QWidget* widget, const char* role);
QLabel* makeIconLabel(const QIcon& icon, int side = 18);
/// For a label from makeIconLabel().
void setLabelIcon(QLabel* label, const QIcon& icon);

QAction* makeAction(QObject* parent, const char* name, const char* icon, const QString& text,
                    const QKeySequence& keys = {});
/// A button that shows and triggers `action`, with its name.
QToolButton* buttonFor(QAction* action);
QToolButton* primaryButtonFor(QAction* action, const char* icon);
QToolButton* menuButton(const char* name, const char* icon, const QString& text, const QList<QAction*>& actions);
QPushButton* makeButton(const QString& text, const char* name);
/// Adds one of several buttons of which one is down. Its id is its place in the group.
QToolButton* addChoiceButton(QButtonGroup* group, const char* name, const QString& text);

QLineEdit* makeField(const char* name, const QString& placeholder = {});
QLineEdit* makeSearchField(const QString& placeholder);
QComboBox* makeCombo(const char* name, const QString& accessibleName = {});
/// Scrolling a page past the control does not change its value.
void guardFromWheel(QWidget* control);
/// Selects the item with this data, or else the first.
void selectData(QComboBox* combo, const QVariant& data);

struct Stretch
{
};
using LayoutItem = std::variant<QWidget*, QLayout*, Stretch>;
QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing = 8);
QVBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing = 8);
QLayout* padded(QLayout* layout, int horizontal, int vertical);

/// A surface with a border.
QFrame* makeCard(QLayout* content);
/// `role` picks its look from the style sheet.
QFrame* makePanel(const char* role, QLayout* content);
QScrollArea* makeScrollArea(QLayout* content);

/// Tool tips guess whether their text is HTML; this makes outside text safe for one.
QString plainTip(const QString& text);

/// In local time, as briefly as is clear: "06:30", "Yesterday 06:30", "2 Mar 06:30", "2 Mar 2024".
QString describeTime(Instant time, Instant now);
QString describeTimeInFull(Instant time);
/// "1:05" up to an hour, and words beyond.
QString describeCountdown(Duration left);

} // namespace pulldesk::ui
