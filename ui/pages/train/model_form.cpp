#include "ui/pages/train/model_form.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <algorithm>
#include <mutex>
#include <utility>

#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/workbench/runs/encoders.h"
#include "ui/dialogs/files.h"
#include "ui/frame/shell.h"
#include "ui/widgets/fields.h"

namespace tailscope::ui {
namespace {

std::vector<Choice> tuneChoices() {
    std::vector<Choice> choices{
        {"", "Automatic", "Chosen from the size and the kind of the data."},
        {fewShotTune, "Few-shot",
         "For small data. It fits in seconds, and knows what is out of scope."},
        {contrastiveTune, "Contrastive",
         "Few-shot, after the top layers learn to tell the intents apart."},
        {"all", "All layers", "The most accurate on large data, and the slowest."}};
    for (const int layers : {6, 4, 3, 2, 1}) {
        choices.push_back({"top:" + std::to_string(layers), "Top " + counted(layers, "layer"),
                           "The layers below are read once, and cached."});
    }
    choices.push_back({"frozen", "Frozen",
                       "The encoder reads each text once, and later runs then take seconds."});
    return choices;
}

std::string valueOf(const QComboBox* box) {
    return box->currentData().toString().toStdString();
}

}  // namespace

/// Cached step timings for one data set. Locked, since a cancelled request may still be using them.
struct ModelForm::Timings {
    explicit Timings(DatasetPtr data) : dataset(std::move(data)), estimator(*dataset) {}

    DatasetPtr dataset;
    std::mutex mutex;
    TimeEstimator estimator;
};

ModelForm::ModelForm(Shell& shell, std::function<RunSpec()> settings)
    : shell_(shell),
      settings_(std::move(settings)),
      tune_(choiceBox("Tune", tuneChoices(), "")),
      precision_(choiceBox("Precision", precisionChoices(), RunSpec().precision)),
      device_(choiceBox("Device", deviceChoices(), RunSpec().device)) {
    setLayout(column({}, 8));
    for (const EncoderPreset& plain : encoderPresets()) addOption(plain.choice, plain.choice.name);
    addOption({vectorsEncoder, "Own vectors", "Each row's vector, in place of its text."},
              vectorsEncoder);
    for (const Choice& parser : parserChoices())
        addOption(parser, resolveEncoder({.parser = parser.name}).encoder, parser.name);
    addOption({.title = "Other"}, {});
    layout()->addWidget(problem_);
    problem_->hide();
    options_.front().radio->setChecked(true);
    auto* group = new QButtonGroup(this);
    for (const Option& option : options_) group->addButton(option.radio);

    other_->setToolTip(
        asRichText(qt("A " + describeEncoderFamilies() +
                      " model: its name on Hugging Face, as OWNER/MODEL, or its folder.")));
    for (const Choice& choice : suggestedEncoders()) {
        other_->addItem(qt(choice.name));
        other_->setItemData(other_->count() - 1,
                            asRichText(qt(choice.title + ". " + choice.description)),
                            Qt::ToolTipRole);
    }
    other_->addItem(qt(multilingualPreset().choice.name));
    other_->setCurrentIndex(-1);
    other_->view()->setMinimumWidth(other_->view()->sizeHintForColumn(0) + 24);
    QPushButton* browse = iconButton("folder", "Choose a model's folder…");
    otherRow_ = panel(row({{other_, 1}, browse}, 4));
    tune_->setToolTip("How the encoder is used.");

    connect(browse, &QPushButton::clicked, this, [this] {
        askWhatToOpen(this, "Choose a model's folder", QFileDialog::Directory, {},
                      [this](const Paths& paths) { other_->setEditText(textOfPath(paths[0])); });
    });
    connect(other_, &QComboBox::editTextChanged, this, [this] { followOther(); });
    connect(group, &QButtonGroup::buttonToggled, this, [this](QAbstractButton*, bool isOn) {
        if (isOn) followChoice();
    });
    for (QComboBox* box : {tune_, precision_, device_}) {
        box->setEnabled(box == tune_);
        connect(box, &QComboBox::currentIndexChanged, this, [this] { estimate(); });
    }
    // Estimate again when jobs change: one may have downloaded a model, or blocked the timing.
    connect(&shell.jobs(), &JobQueue::entriesChanged, this, [this] { estimate(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        for (const Option& option : options_) option.cost->setText("No estimate.");
        problem_->setText(message);
        problem_->show();
    });
}

void ModelForm::addOption(const Choice& choice, std::string encoder, std::string parser) {
    Option option{std::move(encoder), std::move(parser), new QRadioButton(qt(choice.title)),
                  paragraph({}, "small")};
    if (option.parser.empty() || isPretrained(option.encoder))
        option.radio->setToolTip(asRichText(qt(option.encoder)));
    option.cost->setAccessibleName(qt(choice.title) + " cost");
    QLabel* about = paragraph(qt(choice.description), "small");
    QBoxLayout* lines = column({about, option.cost}, 0);
    lines->setContentsMargins(24, 0, 0, 0);
    option.whole = panel(column({option.radio, lines}, 1));
    about->setHidden(choice.description.empty());
    layout()->addWidget(option.whole);
    option.whole->setHidden(option.encoder.empty() || !option.parser.empty() ||
                            option.encoder == multilingualPreset().choice.name ||
                            option.encoder == vectorsEncoder);
    options_.push_back(std::move(option));
}

std::vector<QWidget*> ModelForm::fields() const {
    return {tune_, precision_, device_};
}

std::vector<const ModelForm::Option*> ModelForm::offered() const {
    std::vector<const Option*> offered;
    for (const Option& option : options_) {
        const bool isMultilingual =
            option.encoder == multilingualPreset().choice.name && &option != &options_.back();
        if ((isMultilingual && isEnglish_) || (option.encoder == vectorsEncoder && !hasVectors_))
            continue;
        if (!option.encoder.empty() && option.parser.empty() != parses_) offered.push_back(&option);
    }
    return offered;
}

void ModelForm::fill(RunSpec& spec, const Option& option) const {
    const bool isPre = isPretrained(option.encoder);
    spec.parser = option.parser;
    spec.encoder = option.encoder;
    spec.tune = isPre || !parses_ ? valueOf(tune_) : "";
    spec.precision = isPre || parses_ ? valueOf(precision_) : RunSpec().precision;
    spec.device = isPre ? valueOf(device_) : RunSpec().device;
}

void ModelForm::fill(RunSpec& spec) const {
    for (const Option& option : options_) {
        if (option.radio->isChecked()) fill(spec, option);
    }
}

void ModelForm::followData(const LoadedDataset& data) {
    parses_ = data.isForParsers();
    isEnglish_ = data.isEnglish;
    hasVectors_ = data.hasVectors;
    requests_->cancel();
    options_.back().parser = parses_ ? "graph" : "";
    const std::vector<const Option*> shown = offered();
    for (const Option& option : options_)
        option.whole->setVisible(std::ranges::count(shown, &option) > 0);
    tune_->setCurrentIndex(0);
    shown.front()->radio->setChecked(true);
}

void ModelForm::followOther() {
    Option& option = options_.back();
    option.encoder = trimmed(other_->value());
    option.radio->setText(withoutMnemonics(
        fontMetrics().elidedText(qt(shortNameOf(option.encoder)), Qt::ElideMiddle, 190)));
    option.radio->setToolTip(asRichText(qt(option.encoder)));
    option.whole->setHidden(option.encoder.empty());
    if (!option.encoder.empty()) {
        option.radio->setChecked(true);
    } else if (option.radio->isChecked()) {
        offered().front()->radio->setChecked(true);
    }
    estimate();
}

void ModelForm::followChoice() {
    RunSpec chosen;
    fill(chosen);
    for (QWidget* field : fields())
        field->setEnabled(isPretrained(chosen.encoder) || field == (parses_ ? precision_ : tune_));
    estimate();
}

void ModelForm::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    estimate();
}

void ModelForm::estimate() {
    const auto& data = shell_.state().data();
    if (data && (data->isForParsers() != parses_ || data->isEnglish != isEnglish_ ||
                 data->hasVectors != hasVectors_))
        followData(*data);
    if (!isVisible() || !data) return;
    const bool isBusy = shell_.jobs().isBusy();
    if (!timings_ || timings_->dataset != data->dataset || (isBusy && !isTimed_)) {
        timings_ = std::make_shared<Timings>(data->dataset);
        isTimed_ = false;
    }
    std::vector<RunSpec> specs;
    for (const Option* option : offered()) fill(specs.emplace_back(settings_()), *option);
    const auto time = [this, specs] {
        requests_->ask(
            [specs, timings = timings_](const Task& task) {
                const std::scoped_lock lock(timings->mutex);
                std::vector<EncoderCost> costs;
                costs.reserve(specs.size());
                for (const RunSpec& spec : specs) {
                    task.throwIfStopped();
                    costs.push_back(costOf(spec, timings->estimator, task));
                }
                return costs;
            },
            [this](const std::vector<EncoderCost>& costs) {
                isTimed_ = true;
                present(costs, {});
            });
    };
    if (isTimed_) {
        time();
        return;
    }
    // Show the downloads first, which is fast. Skip timing during a job, which would slow it down.
    requests_->ask(
        [specs](const Task& /*task*/) {
            std::vector<EncoderCost> costs;
            costs.reserve(specs.size());
            for (const RunSpec& spec : specs) costs.push_back(costOf(spec.encoder));
            return costs;
        },
        [this, isBusy, time](const std::vector<EncoderCost>& costs) {
            present(costs, isBusy ? "" : "Timing…");
            if (!isBusy) time();
        });
}

void ModelForm::present(const std::vector<EncoderCost>& costs, const QString& untimed) {
    QString problem;
    const std::vector<const Option*> options = offered();
    for (std::size_t at = 0; at < costs.size(); ++at) {
        const EncoderCost& cost = costs[at];
        QString time = cost.seconds ? qt(describeTimeEstimate(*cost.seconds)) : untimed;
        if (const std::string use = describeTune(cost); !use.empty()) time += ", " + qt(use);
        options[at]->cost->setText(
            capitalised((time.isEmpty() ? "" : time + " · ") + qt(cost.describeDownload())));
        options[at]->cost->setToolTip(
            cost.seconds ? "One run on this data, judged from a few steps on this machine." : "");
        options[at]->radio->setAccessibleDescription(options[at]->cost->text());
        // A problem shared with the first option is not the encoder's, and is reported elsewhere.
        if (options[at]->radio->isChecked() && cost.problem != costs.front().problem) {
            problem = qt(cost.problem);
        }
    }
    setTextOrHide(problem_, problem);
}

}  // namespace tailscope::ui
