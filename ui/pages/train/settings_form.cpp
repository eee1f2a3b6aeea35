#include "ui/pages/train/settings_form.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>
#include <QThread>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "core/learn/encoder_choice.h"
#include "ui/style/text.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

template <typename Box>
auto givenIn(const Box* box) {
    return box->value() > box->minimum() ? std::optional(box->value()) : std::nullopt;
}

}  // namespace

SettingsForm::SettingsForm(QWidget* studyButton)
    : presets_(new QButtonGroup(this)),
      method_(choiceBox("Method", methodChoices(), RunSpec().method)),
      encoder_(choiceBox("Encoder", {plainEncoders().front().choice}, RunSpec().encoder)),
      epochs_(numberBox<QSpinBox>("Epochs", "Passes over the training rows.", 0, 1000, "Preset's")),
      batchSize_(
          numberBox<QSpinBox>("Batch size", "Utterances in each step.", 0, 4096, "Preset's")),
      learningRate_(numberBox<QDoubleSpinBox>("Learning rate", "The optimiser's largest step.", 0,
                                              1, "Preset's")),
      folds_(numberBox<QSpinBox>(
          "Folds", "Cross-validates on the training rows, as happens anyway with no test set.", 1,
          20, "If needed")),
      seed_(numberBox<QSpinBox>("First seed", "The same settings and seed give the same model.", 0,
                                std::numeric_limits<int>::max())),
      seeds_(numberBox<QSpinBox>(
          "Seeds", "Trains this many runs; Segments shows their mean and how much they vary.", 1,
          20)),
      threads_(numberBox<QSpinBox>("Threads", "Processor cores for one run.", 1,
                                   QThread::idealThreadCount())) {
    learningRate_->setDecimals(6);
    learningRate_->setSingleStep(0.0005);
    seed_->setValue(static_cast<int>(RunSpec().seed));
    threads_->setValue(RunSpec().threads);

    QBoxLayout* presets = column({}, 12);
    QBoxLayout* research = column({}, 12);
    for (const Choice& preset : presetChoices()) {
        auto* choice = new QRadioButton(withoutMnemonics(qt(preset.title)));
        choice->setObjectName(preset.name);
        choice->setChecked(preset.name == RunSpec().preset);
        presets_->addButton(choice);
        (preset.name.starts_with("paper") ? research : presets)
            ->addLayout(explained(choice, qt(preset.description)));
    }
    QFormLayout* fields = form();
    for (QWidget* field :
         std::initializer_list<QWidget*>{epochs_, seeds_, seed_, method_, encoder_, batchSize_,
                                         learningRate_, folds_, threads_}) {
        addField(fields, field);
    }
    QWidget* advanced = panel(column({studyButton, research, fields}, 12));
    setLayout(column({presets, row({disclosure(advanced), spring}), advanced, spring}));
    layout()->setContentsMargins(0, 0, 2, 0);
}

void SettingsForm::whenMethodChanges(std::function<void()> tell) {
    connect(method_, &QComboBox::currentIndexChanged, this, std::move(tell));
}

std::vector<RunSpec> SettingsForm::specs() const {
    RunSpec spec{.method = method_->currentData().toString().toStdString(),
                 .encoder = encoder_->currentData().toString().toStdString(),
                 .preset = presets_->checkedButton()->objectName().toStdString(),
                 .seed = static_cast<std::uint64_t>(seed_->value()),
                 .epochs = givenIn(epochs_),
                 .batchSize = givenIn(batchSize_),
                 .learningRate = givenIn(learningRate_),
                 .folds = givenIn(folds_),
                 .threads = threads_->value()};
    std::vector<RunSpec> specs;
    for (int made = 0; made < seeds_->value(); ++made, ++spec.seed) specs.push_back(spec);
    return specs;
}

}  // namespace tailscope::ui
