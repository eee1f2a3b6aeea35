#include "ui/pages/train/settings_form.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>

#include <nlohmann/json.hpp>

#include "core/learn/remedies/recommended.h"
#include "ui/pages/train/model_form.h"
#include "ui/style/text.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

SettingsForm::SettingsForm(Shell& shell, QWidget* studyButton)
    : presets_(new QButtonGroup(this)),
      model_(new ModelForm(shell, [this] { return specs().front(); })),
      seeds_(numberBox<QSpinBox>(
          "Seeds", "Trains this many runs; Segments shows their mean and how much they vary.", 1,
          20)),
      remedy_(new QCheckBox("Help the rare labels")),
      form_(form()) {
    remedy_->setToolTip(asRichText(
        "The recommended remedy, for each intent, slot type or function that has under a third of "
        "the usual number of rows."));

    QBoxLayout* presets = column({}, 6);
    QBoxLayout* research = column({}, 6);
    for (const Choice& preset : presetChoices()) {
        auto* choice = new QRadioButton(withoutMnemonics(qt(preset.title)));
        choice->setObjectName(preset.name);
        choice->setChecked(preset.name == RunSpec().preset);
        presets_->addButton(choice);
        choice->setToolTip(asRichText(qt(preset.description)));
        choice->setAccessibleDescription(qt(preset.description));
        (preset.name.starts_with("paper") ? research : presets)->addWidget(choice);
    }
    const auto changed = [this] { followSettings(); };
    for (QWidget* field : model_->fields()) addField(form_, field);
    addField(form_, seeds_);
    for (const Setting& setting : settingTable()) {
        if (setting.label.empty()) continue;
        const SettingField& field = fields_.emplace_back(setting, changed);
        field.needsCaption ? addField(form_, field.widget) : form_->addRow(field.widget);
    }
    QWidget* advanced =
        panel(column({research, model_->otherModel(), remedy_, form_, studyButton}, 12));
    setLayout(column({model_, rule(), column({label("How long to train", "small"), presets}, 6),
                      row({disclosure(advanced), spring}), advanced, spring}));
    layout()->setContentsMargins(0, 0, 2, 0);

    connect(presets_, &QButtonGroup::idToggled, this, changed);

    connect(remedy_, &QCheckBox::toggled, this, changed);
    followSettings();
}

void SettingsForm::followSettings() {
    const RunSpec spec = specs().front();
    for (const SettingField& field : fields_) {
        const bool isOffered =
            field.setting->applies(spec) && !(parses_ && field.setting->name == "method");
        form_->setRowVisible(field.widget, isOffered);
    }
    model_->estimate();
    if (onChange) onChange();
}

void SettingsForm::followData(bool isForParsers) {
    parses_ = isForParsers;
    // For a parser, the two papers' presets are one.
    auto* second = findChild<QRadioButton*>("paper-dilution");
    if (parses_ && second->isChecked()) findChild<QRadioButton*>("paper")->setChecked(true);
    second->setHidden(parses_);
    model_->estimate();  // It switches between models and parsers, which decides the fields.
    followSettings();
}

std::vector<RunSpec> SettingsForm::specs() const {
    RunSpec spec{.preset = presets_->checkedButton()->objectName().toStdString()};
    model_->fill(spec);
    if (remedy_->isChecked()) spec.remedy = recommendedRemedy;
    for (const SettingField& field : fields_) {
        const Json value = field.value();
        if (!value.is_null() && field.setting->applies(spec)) field.setting->value.set(spec, value);
        if (parses_) spec.method = RunSpec().method;
    }
    std::vector<RunSpec> specs;
    for (int made = 0; made < seeds_->value(); ++made, ++spec.seed) specs.push_back(spec);
    return specs;
}

}  // namespace tailscope::ui
