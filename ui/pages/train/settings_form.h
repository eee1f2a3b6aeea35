#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/learn/spec/run_spec.h"

class QButtonGroup;
class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QSpinBox;

namespace tailscope::ui {

class ModelForm;
class Shell;

/// The models and the presets, and every other setting behind "Advanced".
class SettingsForm : public QWidget {
public:
    /// The button goes behind "Advanced" too.
    SettingsForm(Shell& shell, QWidget* studyButton);

    /// One for each seed.
    [[nodiscard]] std::vector<RunSpec> specs() const;

    /// Call it when the data has changed.
    void followData(bool isForParsers);

    void whenMethodChanges(std::function<void()> tell);

private:
    QButtonGroup* presets_;
    QComboBox* method_;
    ModelForm* model_;
    QSpinBox* epochs_;
    QSpinBox* batchSize_;
    QDoubleSpinBox* learningRate_;
    QSpinBox* folds_;
    QSpinBox* seed_;
    QSpinBox* seeds_;
    QSpinBox* threads_;
    QLineEdit* vectors_;
    QSpinBox* beam_;
    QCheckBox* constraints_;
    QCheckBox* remedy_;
    QFormLayout* fields_;
    QWidget* ofParsers_ = nullptr;
    bool parses_ = false;
};

}  // namespace tailscope::ui
