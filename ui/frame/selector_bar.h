#pragma once

#include <QFrame>
#include <vector>

#include "core/data/dataset.h"
#include "ui/widgets/parts.h"

class QMenu;

namespace tailscope::ui {

class WorkspaceState;

/// The top bar: selectors for the data set and run that all pages share, and the workspace menu.
class SelectorBar : public QFrame {
public:
    SelectorBar(WorkspaceState& state, QMenu* workspaceMenu);

private:
    void refresh();

    WorkspaceState& state_;
    QComboBox* datasets_ = comboBox("Data set");
    QComboBox* runs_ = comboBox("Run");
    QPushButton* workspace_ = button({}, {}, "quiet", "folder");
    std::vector<DatasetRef> listed_;
};

}  // namespace tailscope::ui
