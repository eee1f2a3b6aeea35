#pragma once

#include <QTabWidget>

namespace tailscope::ui {

/// After a `setTabVisible` that changes nothing, Qt forgets to close the gap that the last one
/// left.
inline void offerTab(QTabWidget* tabs, QWidget* page, bool offered) {
    const int at = tabs->indexOf(page);
    if (tabs->isTabVisible(at) != offered) tabs->setTabVisible(at, offered);
}

}  // namespace tailscope::ui
