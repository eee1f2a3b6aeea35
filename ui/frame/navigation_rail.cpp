#include "ui/frame/navigation_rail.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/frame/memory.h"
#include "ui/style/icons.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

QPushButton* railButton(const QString& text, const QString& icon, const QString& shortcut) {
    QPushButton* made = button(text, {}, "page");
    made->setIcon(themedIcon(icon, &Colours::railText));
    made->setIconSize({28, 20});
    made->setShortcut(QKeySequence(shortcut));
    made->setToolTip(shortcut);
    return made;
}

}  // namespace

NavigationRail::NavigationRail() : pages_(column({}, 4)) {
    setRole(this, "rail");
    setAccessibleName("Pages");
    setFixedWidth(168);
    QPushButton* theme = railButton("Theme", "theme", "Ctrl+D");
    connect(theme, &QPushButton::clicked, this, [] {
        applyTheme(currentTheme() == Theme::Dark ? Theme::Light : Theme::Dark);
        rememberTheme(currentTheme());
    });
    QLayout* brand = padded(
        row({picture(themedIcon("logo"), {30, 30}), label("Tailscope", "brand"), spring}), 8, 1);
    setLayout(padded(column({brand, pages_, spring, theme}, 22), 10, 10));
}

QPushButton* NavigationRail::addPage(const QString& title, const QString& icon) {
    const int number = pages_->count() + 1;
    QPushButton* made = railButton(title, icon, number <= 9 ? QString("Ctrl+%1").arg(number) : "");
    made->setAccessibleName(title + " page");
    made->setCheckable(true);
    made->setAutoExclusive(true);
    pages_->addWidget(made);
    return made;
}

}  // namespace tailscope::ui
