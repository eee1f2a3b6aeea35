#pragma once

#include <QFrame>
#include <vector>

#include "core/data/dataset.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class WorkspaceState;

/// The top bar: the menus, and selectors for the data set and run that all pages share.
class SelectorBar : public QFrame {
public:
    SelectorBar(WorkspaceState& state, QWidget* menus);

private:
    void refresh();

    WorkspaceState& state_;
    QComboBox* datasets_ = comboBox("Data set");
    QComboBox* runs_ = comboBox("Run");
    std::vector<DatasetRef> listed_;
};

}  // namespace tailscope::ui
