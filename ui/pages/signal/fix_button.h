#pragma once

#include <QWidget>
#include <optional>

#include "core/analysis/dilution/symbol.h"
#include "core/workbench/studies/study_file.h"

class QPushButton;

namespace tailscope::ui {

class Shell;

/// Trains with and without the recommended remedy for one symbol, and then opens Compare.
class FixButton : public QWidget {
public:
    explicit FixButton(Shell& shell);

    /// The runs will use the settings of `like`, on the full data set.
    void setTarget(const DatasetRef& dataset, const RunSpec& like, const Symbol& symbol);

    /// Disables the button until the next `setTarget`.
    void clear();

private:
    void fix();
    void offer();

    Shell& shell_;
    QPushButton* button_;
    std::optional<Study> study_;
    bool isQueued_ = false;
};

}  // namespace tailscope::ui
