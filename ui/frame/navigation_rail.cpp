#include "ui/frame/navigation_rail.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/style/icons.h"

namespace tailscope::ui {
namespace {

QPushButton* railButton(const QString& text, const QString& icon, const QString& shortcut) {
    QPushButton* made = button(text, {}, "page");
    made->setIcon(themedIcon(icon, &Colours::railText));
    made->setIconSize({28, 20});
    made->setObjectName(text);
    made->setAccessibleName(text);
    made->setToolTip(text + " (" + shortcut + ')');
    return made;
}

}  // namespace

NavigationRail::NavigationRail(const std::function<void()>& togglePresenting,
                               const std::function<void()>& toggleTheme) {
    setRole(this, "rail");
    setAccessibleName("Pages");
    QPushButton* theme = railButton("Theme", "theme", "Ctrl+D");
    connect(theme, &QPushButton::clicked, this, toggleTheme);
    QLayout* brand = padded(row({picture(themedIcon("logo"), {30, 30}), name_, spring}), 8, 1);
    QPushButton* present = railButton("Present", "present", "F11");
    connect(present, &QPushButton::clicked, this, togglePresenting);
    setLayout(padded(column({brand, pages_, spring, column({present, theme}, 4)}, 22), 10, 10));
    setNarrow(false);
}

void NavigationRail::setNarrow(bool narrow) {
    setFixedWidth(narrow ? 68 : 168);
    name_->setHidden(narrow);
    for (QPushButton* each : findChildren<QPushButton*>()) {
        each->setText(narrow ? QString() : each->objectName());
    }
}

QPushButton* NavigationRail::addPage(const QString& title, const QString& icon,
                                     const QString& shortcut) {
    QPushButton* made = railButton(title, icon, shortcut);
    made->setAccessibleName(title + " page");
    made->setCheckable(true);
    made->setAutoExclusive(true);
    pages_->addWidget(made);
    return made;
}

}  // namespace tailscope::ui
