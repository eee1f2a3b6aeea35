#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/learn/run_spec.h"

class QButtonGroup;
class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace tailscope::ui {

/// The presets, and every other setting behind "Advanced".
class SettingsForm : public QWidget {
public:
    /// The button goes behind "Advanced" too.
    explicit SettingsForm(QWidget* studyButton);

    /// One for each seed.
    [[nodiscard]] std::vector<RunSpec> specs() const;

    void whenMethodChanges(std::function<void()> tell);

private:
    QButtonGroup* presets_;
    QComboBox* method_;
    QComboBox* encoder_;
    QSpinBox* epochs_;
    QSpinBox* batchSize_;
    QDoubleSpinBox* learningRate_;
    QSpinBox* folds_;
    QSpinBox* seed_;
    QSpinBox* seeds_;
    QSpinBox* threads_;
};

}  // namespace tailscope::ui
