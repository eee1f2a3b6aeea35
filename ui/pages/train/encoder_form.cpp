#include "ui/pages/train/encoder_form.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QLabel>
#include <QPushButton>
#include <QRadioButton>
#include <mutex>
#include <utility>

#include "core/base/wording.h"
#include "core/learn/encoder_choice.h"
#include "core/workbench/encoders.h"
#include "ui/dialogs/files.h"
#include "ui/frame/shell.h"
#include "ui/widgets/fields.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

std::vector<Choice> tuneChoices() {
    std::vector<Choice> choices{{"all", "All layers", "The most accurate, and the slowest."}};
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

/// The steps that have been timed on one data set. A request that is being stopped may still hold
/// it.
struct EncoderForm::Timings {
    explicit Timings(DatasetPtr data) : dataset(std::move(data)), estimator(*dataset) {}

    DatasetPtr dataset;
    std::mutex mutex;
    TimeEstimator estimator;
};

EncoderForm::EncoderForm(Shell& shell, std::function<RunSpec()> settings)
    : shell_(shell),
      settings_(std::move(settings)),
      other_(new OpenChoice("Other model", "Another model's name")),
      tune_(choiceBox("Tune", tuneChoices(), "all")),
      precision_(choiceBox("Precision", precisionChoices(), RunSpec().precision)),
      device_(choiceBox("Device", deviceChoices(), RunSpec().device)),
      problem_(paragraph({}, "badge")),
      requests_(new Requests(this)) {
    setLayout(column({}, 8));
    for (const PlainEncoder& plain : plainEncoders()) addOption(plain.choice);
    addOption({.title = "Other"});
    layout()->addWidget(problem_);
    problem_->hide();
    options_.back().whole->hide();
    options_.front().radio->setChecked(true);
    auto* group = new QButtonGroup(this);
    for (const Option& option : options_) group->addButton(option.radio);

    other_->setToolTip(
        asRichText("A BERT, DistilBERT, RoBERTa, XLM-R or ALBERT model: its name on "
                   "Hugging Face, as OWNER/MODEL, or its folder."));
    for (const Choice& choice : suggestedEncoders()) {
        other_->addItem(qt(choice.name));
        other_->setItemData(other_->count() - 1,
                            asRichText(qt(choice.title + ". " + choice.description)),
                            Qt::ToolTipRole);
    }
    other_->setCurrentIndex(-1);
    other_->view()->setMinimumWidth(other_->view()->sizeHintForColumn(0) + 24);
    QPushButton* browse = iconButton("folder", "Choose a model's folder…");
    otherRow_ = panel(row({{other_, 1}, browse}, 4));
    tune_->setToolTip("Which of a pretrained encoder's layers learn.");

    connect(browse, &QPushButton::clicked, this, [this] {
        askWhatToOpen(this, "Choose a model's folder", QFileDialog::Directory, {},
                      [this](const Paths& paths) { other_->setEditText(textOfPath(paths[0])); });
    });
    connect(other_, &QComboBox::editTextChanged, this, [this] { followOther(); });
    connect(group, &QButtonGroup::buttonToggled, this, [this](QAbstractButton*, bool isOn) {
        if (isOn) followChoice();
    });
    for (QComboBox* box : {tune_, precision_, device_}) {
        box->setEnabled(false);
        connect(box, &QComboBox::currentIndexChanged, this, [this] { estimate(); });
    }
    // A job may download a model, and while it runs nothing can be timed.
    connect(&shell.jobs(), &JobQueue::entriesChanged, this, [this] { estimate(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        for (const Option& option : options_) option.cost->setText("No estimate.");
        problem_->setText(message);
        problem_->show();
    });
}

void EncoderForm::addOption(const Choice& choice) {
    Option option{choice.name, new QRadioButton(qt(choice.title)), paragraph({}, "small")};
    option.radio->setToolTip(asRichText(qt(choice.name)));
    option.cost->setAccessibleName(qt(choice.title) + " cost");
    QLabel* about = paragraph(qt(choice.description), "small");
    QBoxLayout* lines = column({about, option.cost}, 0);
    lines->setContentsMargins(24, 0, 0, 0);
    option.whole = panel(column({option.radio, lines}, 1));
    about->setHidden(choice.description.empty());
    layout()->addWidget(option.whole);
    options_.push_back(std::move(option));
}

std::vector<QWidget*> EncoderForm::fields() const {
    return {tune_, precision_, device_};
}

void EncoderForm::fill(RunSpec& spec) const {
    for (const Option& option : options_) {
        if (option.radio->isChecked()) spec.encoder = option.encoder;
    }
    if (!isPretrained(spec.encoder)) return;
    spec.tune = valueOf(tune_);
    spec.precision = valueOf(precision_);
    spec.device = valueOf(device_);
}

void EncoderForm::followOther() {
    Option& option = options_.back();
    option.encoder = trimmed(other_->value());
    option.radio->setText(withoutMnemonics(
        fontMetrics().elidedText(qt(shortNameOf(option.encoder)), Qt::ElideMiddle, 190)));
    option.radio->setToolTip(asRichText(qt(option.encoder)));
    option.whole->setHidden(option.encoder.empty());
    if (!option.encoder.empty()) {
        option.radio->setChecked(true);
    } else if (option.radio->isChecked()) {
        options_.front().radio->setChecked(true);
    }
    estimate();
}

void EncoderForm::followChoice() {
    for (QWidget* field : fields()) field->setEnabled(!options_.front().radio->isChecked());
    estimate();
}

void EncoderForm::showEvent(QShowEvent* event) {
    QWidget::showEvent(event);
    estimate();
}

void EncoderForm::estimate() {
    const auto& data = shell_.state().data();
    if (!isVisible() || !data) return;
    const bool isBusy = shell_.jobs().isBusy();
    if (!timings_ || timings_->dataset != data->dataset || (isBusy && !isTimed_)) {
        timings_ = std::make_shared<Timings>(data->dataset);
        isTimed_ = false;
    }
    std::vector<RunSpec> specs;
    for (const Option& option : options_) {
        if (option.encoder.empty()) continue;
        RunSpec& spec = specs.emplace_back(settings_());
        spec.encoder = option.encoder;
        const bool isPlainTiny = !isPretrained(spec.encoder);
        spec.tune = isPlainTiny ? "" : valueOf(tune_);
        spec.precision = isPlainTiny ? RunSpec().precision : valueOf(precision_);
        spec.device = isPlainTiny ? RunSpec().device : valueOf(device_);
    }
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
    // The downloads are known at once. Steps timed beside a job would seem slower than they are.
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

void EncoderForm::present(const std::vector<EncoderCost>& costs, const QString& untimed) {
    QString problem;
    for (std::size_t at = 0; at < costs.size(); ++at) {
        const EncoderCost& cost = costs[at];
        QString time = cost.seconds ? qt(roughly(*cost.seconds)) : untimed;
        if (cost.seconds && isPretrained(cost.encoder) && tune_->currentIndex() > 0) {
            time += ", " + tune_->currentText().toLower();
        }
        options_[at].cost->setText(
            capitalised((time.isEmpty() ? "" : time + " · ") + qt(cost.describeDownload())));
        options_[at].cost->setToolTip(
            cost.seconds ? "One run on this data, judged from a few steps on this machine." : "");
        options_[at].radio->setAccessibleDescription(options_[at].cost->text());
        // What stops `tiny` too is not the encoder's doing, and is reported elsewhere.
        if (options_[at].radio->isChecked() && cost.problem != costs.front().problem) {
            problem = qt(cost.problem);
        }
    }
    problem_->setText(problem);
    problem_->setHidden(problem.isEmpty());
}

}  // namespace tailscope::ui
