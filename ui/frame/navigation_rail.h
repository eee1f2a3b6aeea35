#pragma once

#include <QFrame>
#include <functional>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The sidebar: a button for each page, and the Theme and Present buttons.
class NavigationRail : public QFrame {
public:
    NavigationRail(const std::function<void()>& togglePresenting,
                   const std::function<void()>& toggleTheme);

    QPushButton* addPage(const QString& title, const QString& icon, const QString& shortcut);

    /// A narrow rail shows only icons.
    void setNarrow(bool narrow);

private:
    QLabel* name_ = label("Tailscope", "brand");
    QBoxLayout* pages_ = column({}, 4);
};

}  // namespace tailscope::ui
