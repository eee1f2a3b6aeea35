#include "ui/pages/signal/curve_trainer.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"
#include "core/workbench/runs/encoders.h"
#include "ui/frame/shell.h"
#include "ui/frame/study_job.h"
#include "ui/pages/signal/growth.h"
#include "ui/widgets/fields.h"

namespace tailscope::ui {
namespace {

struct Offer {
    std::vector<std::string> runs;
    QString status;
};

Offer offerFor(StudyPlan plan, const std::set<std::string>& queued, const Task& task) {
    if (plan.runs.empty()) return {.status = "Choose a remedy under Advanced."};
    const std::size_t inQueue = std::erase_if(
        plan.runs, [&queued](const StudyRun& run) { return !run.run && queued.contains(run.id); });
    Offer offer{.status = inQueue > 0 ? "The charts fill as the runs finish."
                                      : "These curves are trained."};
    for (const StudyRun& run : plan.runs) {
        if (!run.error.empty()) {
            offer.status = qt(run.error);
        } else if (!run.run) {
            offer.runs.push_back(run.id);
        }
    }
    if (offer.runs.empty()) return offer;
    offer.status = qt(counted(std::ssize(offer.runs), "run")) + ", " + describeEstimate(plan, task);
    if (const EncoderCost cost = costOf(plan.runs.front().spec.encoder); cost.needsDownload) {
        offer.status += "; " + qt(cost.describeDownload());
    }
    return offer;
}

}  // namespace

CurveTrainer::CurveTrainer(Shell& shell)
    : shell_(shell),
      train_(button(
          "Train the curves", [this] { enqueue(); }, "primary", "play")),
      preset_(choiceBox("Preset", presetChoices(), RunSpec().preset)),
      seeds_(numberBox<QSpinBox>(
          "Seeds", "Runs at each point; the bands then allow for how much they vary.", 1, 20)) {
    train_->setShortcut(QKeySequence("Ctrl+Return"));
    train_->setToolTip("Trains a model at each size under each remedy (Ctrl+Enter).");
    preset_->setMinimumWidth(120);
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(24);
    grid->setVerticalSpacing(4);
    for (const Choice& remedy : remedyChoices()) {
        auto* box = new QCheckBox(titleOfRemedy(remedy.name));
        box->setObjectName(remedy.name);
        box->setToolTip(asRichText(qt(remedy.description)));
        box->setAccessibleDescription(qt(remedy.description));
        box->setChecked(remedy.name == RunSpec().remedy || remedy.name == recommendedRemedy);
        connect(box, &QCheckBox::toggled, this, [this] { plan(); });
        const auto at = static_cast<int>(remedies_.size());
        grid->addWidget(box, at / 3, at % 3);
        remedies_.push_back(box);
    }
    model_->setToolTip("A frozen encoder reads each text once, so its runs take seconds.");
    offerModels(false);
    QBoxLayout* settings =
        column({row({label("Model", "muted"), {model_, 1}}, 8),
                row({label("Preset", "muted"), preset_, label("Seeds", "muted"), seeds_}, 8)},
               4);
    advanced_ = card(row({label("Remedies", "muted"), grid, spring, settings}, 18), 18, 8);
    setLayout(row({status_, train_, disclosure(advanced_)}));
    connect(seeds_, &QSpinBox::valueChanged, this, [this] { plan(); });
    for (QComboBox* box : {preset_, model_}) {
        connect(box, &QComboBox::activated, this, &CurveTrainer::settingsChanged);
    }
    connect(&shell.state(), &WorkspaceState::changed, this, [this] { offerModels(parses_); });
    clear();
}

RunSpec CurveTrainer::settings() const {
    RunSpec spec = models_[model_->currentIndex()];
    if (spec.model.empty()) spec.preset = preset_->currentData().toString().toStdString();
    return spec;
}

void CurveTrainer::offerModels(bool parsers) {
    if (std::exchange(parses_, parsers) != parsers) {
        models_.clear();
        scannedRuns_.clear();
        model_->clear();
    }
    const auto add = [this](const std::string& title, const RunSpec& spec) {
        const RunSpec model{.encoder = spec.encoder,
                            .tune = spec.tune,
                            .model = spec.model,
                            .precision = spec.precision,
                            .parser = spec.parser,
                            .vectors = spec.vectors};
        if ((model.task() == TaskKind::Programs) != parses_ ||
            std::ranges::count(models_, model) > 0)
            return;
        std::vector<std::string> parts{title};
        if (!model.tune.empty() && model.tune != (parses_ ? "frozen" : "all"))
            parts.push_back(model.tune);
        if (model.precision != RunSpec().precision) parts.push_back(model.precision);
        if (!model.vectors.empty()) parts.emplace_back("with vectors");
        models_.push_back(model);
        model_->addItem(qt(joined(parts, ", ")));
    };
    for (const EncoderPreset& plain : encoderPresets()) {
        const auto& [name, title, description] = plain.choice;
        if (name == multilingualPreset().choice.name) continue;
        if (isPretrained(name)) add(title, {.encoder = name, .tune = "frozen"});
        add(title, {.encoder = name, .tune = "all"});
        add(title, {.encoder = name, .tune = fewShotTune});
    }
    for (const Choice& parser : parserChoices())
        add(parser.title, resolveEncoder({.parser = parser.name}));
    // Also list any other model that has been trained in this workspace.
    for (const Run& run : shell_.state().runs()) {
        if (!scannedRuns_.insert(run.id).second) continue;
        if (const auto spec = specOf(run))
            add(spec->parser + (spec->parser.empty() ? "" : ", ") +
                    shortNameOf(spec->encoder + spec->model),
                *spec);
    }
}

void CurveTrainer::setTarget(DatasetRef dataset, RunSpec like, std::vector<std::int64_t> sizes) {
    dataset_ = std::move(dataset);
    like_ = std::move(like);
    sizes_ = std::move(sizes);
    plan();
}

void CurveTrainer::clear() {
    like_.reset();
    requests_->cancel();
    offer({}, {});
}

Study CurveTrainer::study() const {
    Study study{like_->symbol, dataset_};
    RunSpec spec = *like_;
    // Ordered by seed and then by size, so that a rough version of every curve appears early.
    for (int seed = 0; seed < seeds_->value(); ++seed, ++spec.seed) {
        for (const std::int64_t size : sizes_) {
            spec.size = size;
            for (const QCheckBox* remedy : remedies_) {
                spec.remedy = remedy->objectName().toStdString();
                if (remedy->isChecked()) study.specs.push_back(spec);
            }
        }
    }
    return study;
}

void CurveTrainer::plan() {
    if (!like_) return;
    // Disable the button meanwhile, so that it never queues more runs than the status reports.
    offer({}, "Counting the runs…");
    requests_->ask(
        shell_.state().path(),
        [study = study(), queued = queued_](Workspace& workspace, const Task& task) {
            return offerFor(planStudy(workspace, study, task), queued, task);
        },
        [this](const Offer& next) { offer(next.runs, next.status); });
}

void CurveTrainer::offer(std::vector<std::string> runs, const QString& status) {
    offered_ = std::move(runs);
    status_->setText(status);
    train_->setEnabled(!offered_.empty());
    train_->setAccessibleDescription(status);
}

void CurveTrainer::enqueue() {
    Job job = studyJob(shell_, "Train the curves of " + qt(like_->symbol), study());
    job.onEnd = [this, runs = offered_](const JobEnd& /*end*/) {
        for (const std::string& id : runs) queued_.erase(id);
        plan();
        return false;
    };
    queued_.insert(offered_.begin(), offered_.end());
    shell_.start(std::move(job));
    plan();
}

}  // namespace tailscope::ui
