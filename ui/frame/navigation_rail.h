#pragma once

#include <QFrame>
#include <functional>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace tailscope::ui {

/// One button for each page, and those for the theme and for presenting.
class NavigationRail : public QFrame {
public:
    explicit NavigationRail(std::function<void()> togglePresenting);

    /// The first nine get Ctrl and their number as a shortcut.
    QPushButton* addPage(const QString& title, const QString& icon);

    /// With icons alone, which leaves the room to the page.
    void setNarrow(bool narrow);

private:
    QLabel* name_;
    QBoxLayout* pages_;
};

}  // namespace tailscope::ui
