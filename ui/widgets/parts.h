#pragma once

#include <QIcon>
#include <QString>
#include <QStringList>
#include <functional>
#include <initializer_list>

class QAbstractButton;
class QBoxLayout;
class QComboBox;
class QFormLayout;
class QFrame;
class QLabel;
class QLayout;
class QLineEdit;
class QPushButton;
class QScrollArea;
class QTabBar;
class QWidget;

// The small parts that pages are made of. A `role` picks a look in resources/theme.qss. A `name`
// is what a screen reader says, and what a test finds the widget by.

namespace tailscope::ui {

/// One place in a row or a column.
struct Place {
    // NOLINTBEGIN(google-explicit-constructor): so that a layout reads as a list.
    Place(QWidget* content, int share = 0) : widget(content), stretch(share) {}
    Place(QLayout* content, int share = 0) : layout(content), stretch(share) {}
    // NOLINTEND(google-explicit-constructor)
    Place() = default;

    QWidget* widget = nullptr;
    QLayout* layout = nullptr;
    int stretch = 1;
};

/// Takes up what room is left.
inline const Place spring;

QBoxLayout* row(std::initializer_list<Place> places, int spacing = 10);
QBoxLayout* column(std::initializer_list<Place> places, int spacing = 10);
QLayout* padded(QLayout* layout, int sides, int ends);
QFormLayout* form();

/// Labels the field with its name.
void addField(QFormLayout* fields, QWidget* field);

/// Deletes everything in the layout.
void clearLayout(QLayout* layout);

void setRole(QWidget* widget, const char* role);

QWidget* panel(QLayout* layout);
QFrame* card(QLayout* layout);
QFrame* rule();
QScrollArea* scrolling(QWidget* content);

/// Always plain text, whatever is set later. Pages make no QLabel in any other way.
QLabel* label(const QString& text = {}, const char* role = "");
/// Likewise, and wraps.
QLabel* paragraph(const QString& text = {}, const char* role = "");
/// Likewise, on one line that is cut short rather than widen the window.
QLabel* shortLabel(const QString& text = {}, const char* role = "");

QWidget* picture(const QIcon& icon, const QSize& size);

QPushButton* button(const QString& text, std::function<void()> onClick, const char* role = "",
                    const QString& icon = {});
QPushButton* iconButton(const QString& icon, const QString& name);

/// "Advanced", which shows and hides `content`.
QPushButton* disclosure(QWidget* content);

/// A radio button or a check box with a sentence under it.
QLayout* explained(QAbstractButton* choice, const QString& explanation);

QComboBox* comboBox(const QString& name, const QStringList& items = {});
QLineEdit* lineEdit(const QString& name, const QString& placeholder = {});

/// A few choices side by side, one of which is on.
QTabBar* choiceSwitch(const QString& name, const QStringList& choices);

}  // namespace tailscope::ui
