#pragma once

#include <QFrame>
#include <vector>

#include "core/data/dataset.h"

class QComboBox;
class QMenu;
class QPushButton;

namespace tailscope::ui {

class WorkspaceState;

/// The top bar: selectors for the data set and run that all pages share, and the workspace menu.
class SelectorBar : public QFrame {
public:
    SelectorBar(WorkspaceState& state, QMenu* workspaceMenu);

private:
    void refresh();

    WorkspaceState& state_;
    QComboBox* datasets_;
    QComboBox* runs_;
    QPushButton* workspace_;
    std::vector<DatasetRef> listed_;
};

}  // namespace tailscope::ui
