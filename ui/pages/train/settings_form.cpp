#include "ui/pages/train/settings_form.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QRadioButton>
#include <QSpinBox>
#include <QThread>
#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "core/learn/remedies/recommended.h"
#include "ui/dialogs/files.h"
#include "ui/pages/train/model_form.h"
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

SettingsForm::SettingsForm(Shell& shell, QWidget* studyButton)
    : presets_(new QButtonGroup(this)),
      method_(choiceBox("Method", methodChoices(), RunSpec().method)),
      model_(new ModelForm(shell, [this] { return specs().front(); })),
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
      threads_(numberBox<QSpinBox>("Threads",
                                   "Processor cores for one run. Automatic is one for Instant, and "
                                   "all of them for any other model.",
                                   0, QThread::idealThreadCount(), "Automatic")),
      vectors_(lineEdit("Word vectors", "Word vectors: learned")),
      beam_(numberBox<QSpinBox>("Beam", "The programs that the parser follows at once.", 1, 100)),
      constraints_(new QCheckBox("Only programs that fit")),
      remedy_(new QCheckBox("Help the rare symbols")),
      fields_(form()) {
    learningRate_->setDecimals(6);
    learningRate_->setSingleStep(0.0005);
    seed_->setValue(static_cast<int>(RunSpec().seed));
    threads_->setValue(RunSpec().threads);
    beam_->setValue(RunSpec().beam);
    constraints_->setChecked(RunSpec().constraints);
    constraints_->setToolTip(asRichText(
        "The parser writes only well-formed programs, whose variables are bound and whose "
        "arguments fit their functions."));
    remedy_->setToolTip(asRichText(
        "The recommended remedy, for each intent, slot type or function that has under a third of "
        "the usual number of rows."));
    vectors_->setToolTip("A GloVe or word2vec text file.");
    QPushButton* browse = iconButton("folder", "Choose a file of word vectors…");
    connect(browse, &QPushButton::clicked, this, [this] {
        askWhatToOpen(this, "Choose a file of word vectors", QFileDialog::ExistingFile, {},
                      [this](const Paths& paths) { vectors_->setText(textOfPath(paths[0])); });
    });
    ofParsers_ = panel(column({row({{vectors_, 1}, browse}, 4), constraints_}, 12));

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
    for (QWidget* field : model_->fields()) addField(fields_, field);
    for (QWidget* field : std::initializer_list<QWidget*>{
             epochs_, seeds_, seed_, method_, beam_, batchSize_, learningRate_, folds_, threads_}) {
        addField(fields_, field);
    }
    QWidget* advanced = panel(
        column({research, model_->otherModel(), ofParsers_, remedy_, fields_, studyButton}, 12));
    setLayout(column({model_, rule(), column({label("How long to train", "small"), presets}, 6),
                      row({disclosure(advanced), spring}), advanced, spring}));
    layout()->setContentsMargins(0, 0, 2, 0);

    const auto changed = [this] { model_->estimate(); };
    connect(presets_, &QButtonGroup::idToggled, this, changed);
    connect(method_, &QComboBox::currentIndexChanged, this, changed);
    connect(remedy_, &QCheckBox::toggled, this, changed);
    for (QSpinBox* box : {epochs_, batchSize_, folds_, threads_}) {
        connect(box, &QSpinBox::valueChanged, this, changed);
    }
}

void SettingsForm::followData(bool isForParsers) {
    parses_ = isForParsers;
    ofParsers_->setVisible(parses_);
    fields_->setRowVisible(beam_, parses_);
    fields_->setRowVisible(method_, !parses_);
    // For a parser, the two papers' presets are one.
    auto* second = findChild<QRadioButton*>("paper-dilution");
    if (parses_ && second->isChecked()) findChild<QRadioButton*>("paper")->setChecked(true);
    second->setHidden(parses_);
    model_->estimate();
}

void SettingsForm::whenMethodChanges(std::function<void()> tell) {
    connect(method_, &QComboBox::currentIndexChanged, this, std::move(tell));
}

std::vector<RunSpec> SettingsForm::specs() const {
    RunSpec spec{.method = method_->currentData().toString().toStdString(),
                 .preset = presets_->checkedButton()->objectName().toStdString(),
                 .seed = static_cast<std::uint64_t>(seed_->value()),
                 .epochs = givenIn(epochs_),
                 .batchSize = givenIn(batchSize_),
                 .learningRate = givenIn(learningRate_),
                 .folds = givenIn(folds_),
                 .threads = threads_->value()};
    model_->fill(spec);
    if (remedy_->isChecked()) spec.remedy = recommendedRemedy;
    if (parses_) {
        spec.method = RunSpec().method;
        spec.vectors = vectors_->text().trimmed().toStdString();
        spec.beam = beam_->value();
        spec.constraints = constraints_->isChecked();
    }
    std::vector<RunSpec> specs;
    for (int made = 0; made < seeds_->value(); ++made, ++spec.seed) specs.push_back(spec);
    return specs;
}

}  // namespace tailscope::ui
