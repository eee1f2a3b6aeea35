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
class QTabWidget;
class QWidget;

// Factories for the widgets and layouts that pages are built from. A `role` selects a style in
// resources/theme.qss. A `name` is the accessible name, by which tests also find the widget.

namespace tailscope::ui {

/// An item of a `row` or `column`: a widget, a layout or a stretch.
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

/// A stretch, which takes the spare space.
inline const Place spring;

QBoxLayout* row(std::initializer_list<Place> places, int spacing = 10);
QBoxLayout* column(std::initializer_list<Place> places, int spacing = 10);
QLayout* padded(QLayout* layout, int sides, int ends);
/// Calls `addField` for each of the fields.
QFormLayout* form(std::initializer_list<QWidget*> fields = {});

/// Adds a row, labelled with the field's accessible name.
void addField(QFormLayout* fields, QWidget* field);

/// Deletes everything in the layout.
void clearLayout(QLayout* layout);

void setRole(QWidget* widget, const char* role);

QWidget* panel(QLayout* layout);
QFrame* card(QLayout* layout, int sides = 18, int ends = 14);
QFrame* card(QWidget* content, int sides = 18, int ends = 14);
QFrame* rule();
QScrollArea* scrolling(QWidget* content);

/// A label that never interprets its text as HTML. Always use these factories, not `new QLabel`.
QLabel* label(const QString& text = {}, const char* role = "", const QString& name = {});
/// A plain-text label that wraps.
QLabel* paragraph(const QString& text = {}, const char* role = "", const QString& name = {});
/// A plain-text label on one line, which is elided so that it never widens the window.
QLabel* shortLabel(const QString& text = {}, const char* role = "", const QString& name = {});

/// Sets the text, and hides the label if that is empty.
void setTextOrHide(QLabel* label, const QString& text);
QWidget* picture(const QIcon& icon, const QSize& size);

QPushButton* button(const QString& text, std::function<void()> onClick, const char* role = "",
                    const QString& icon = {});
QPushButton* iconButton(const QString& icon, const QString& name,
                        std::function<void()> onClick = {});

/// An "Advanced" button that shows and hides `content`.
QPushButton* disclosure(QWidget* content);

/// A radio button or a check box with a sentence under it.
QLayout* explained(QAbstractButton* choice, const QString& explanation);

QComboBox* comboBox(const QString& name, const QStringList& items = {});
QLineEdit* lineEdit(const QString& name, const QString& placeholder = {});
/// A line edit with a magnifying glass.
QLineEdit* searchBox(const QString& name, const QString& placeholder);

/// A segmented control: a few exclusive choices side by side.
QTabBar* choiceSwitch(const QString& name, const QStringList& choices);

/// Shows or hides a tab. Skips a redundant `setTabVisible`, which would make Qt leave a gap where
/// the previous call hid a tab.
void offerTab(QTabWidget* tabs, QWidget* page, bool offered);

}  // namespace tailscope::ui
