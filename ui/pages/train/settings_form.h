#pragma once

#include <QWidget>
#include <functional>
#include <vector>

#include "core/learn/spec/run_spec.h"
#include "ui/pages/train/setting_field.h"

class QButtonGroup;
class QCheckBox;

class QFormLayout;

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

    std::function<void()> onChange;

private:
    void followSettings();

    QButtonGroup* presets_;
    ModelForm* model_;
    std::vector<SettingField> fields_;
    QSpinBox* seeds_;
    QCheckBox* remedy_;
    QFormLayout* form_;
    bool parses_ = false;
};

}  // namespace tailscope::ui
