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

class EncoderForm;
class Shell;

/// The three models and the presets, and every other setting behind "Advanced".
class SettingsForm : public QWidget {
public:
    /// The button goes behind "Advanced" too.
    SettingsForm(Shell& shell, QWidget* studyButton);

    /// One for each seed.
    [[nodiscard]] std::vector<RunSpec> specs() const;

    /// Call it when the data has changed.
    void estimate();

    void whenMethodChanges(std::function<void()> tell);

private:
    QButtonGroup* presets_;
    QComboBox* method_;
    EncoderForm* encoder_;
    QSpinBox* epochs_;
    QSpinBox* batchSize_;
    QDoubleSpinBox* learningRate_;
    QSpinBox* folds_;
    QSpinBox* seed_;
    QSpinBox* seeds_;
    QSpinBox* threads_;
};

}  // namespace tailscope::ui
