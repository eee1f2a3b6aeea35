#pragma once

#include <QFrame>

class QBoxLayout;
class QPushButton;

namespace tailscope::ui {

/// One button for each page, and the theme's.
class NavigationRail : public QFrame {
public:
    NavigationRail();

    /// The first nine get Ctrl and their number as a shortcut.
    QPushButton* addPage(const QString& title, const QString& icon);

private:
    QBoxLayout* pages_;
};

}  // namespace tailscope::ui
