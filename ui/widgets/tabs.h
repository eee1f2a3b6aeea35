#pragma once

#include <QTabWidget>

namespace tailscope::ui {

/// Shows or hides a tab. Skips a redundant `setTabVisible`, which would make Qt leave a gap where
/// the previous call hid a tab.
inline void offerTab(QTabWidget* tabs, QWidget* page, bool offered) {
    const int at = tabs->indexOf(page);
    if (tabs->isTabVisible(at) != offered) tabs->setTabVisible(at, offered);
}

}  // namespace tailscope::ui
