#include "ui/pages/train/train_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QScrollArea>
#include <QTabBar>
#include <fmt/format.h>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/workbench/evaluation/probes.h"
#include "ui/dialogs/files.h"
#include "ui/dialogs/runs/model_dialog.h"
#include "ui/frame/shell.h"
#include "ui/frame/study_job.h"
#include "ui/pages/train/queue_list.h"
#include "ui/pages/train/runs_tab.h"
#include "ui/pages/train/settings_form.h"
#include "ui/pages/train/study_dialog.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

QString describeResult(const Run& run) {
    const auto scores = run.scores.find(run.mainSplit());
    if (scores == run.scores.end() || !scores->second.contains(Segment::None)) return {};
    const Scores& all = scores->second.at(Segment::None);
    const std::string where =
        run.crossValidated ? "training phrases, not traffic" : std::string(nameOf(run.mainSplit()));
    if (all.inScopeAccuracy && all.outOfScopeRecall) {
        return qt(fmt::format("Trained in {}. {} right in scope and {} out of scope, on {}.",
                              duration(run.seconds), percent(all.inScopeAccuracy->value),
                              percent(all.outOfScopeRecall->value), where));
    }
    return qt("Trained in " + duration(run.seconds) + ". It gets " +
              describe(all.semanticAccuracy) + " right on " + where + ", n = " + withCommas(all.n) +
              ".");
}

}  // namespace

TrainPage::TrainPage(Shell& shell)
    : Page(shell),
      settings_(new SettingsForm(
          shell, button("Run a study…", [this] { chooseAndRunStudy(this->shell(), this); }))),
      train_(button(
          "Train", [this] { enqueueSeeds(settings_->specs()); }, "primary", "play")),
      needsSegments_(panel(column({paragraph("This method learns from head, body and tail. Make "
                                             "them first, or name a column of domains.",
                                             "badge"),
                                   enrichButton()},
                                  6))),
      save_(button("Save the model…", [this] { chooseHowToSave(); })),
      results_(button("See the segments", shell.pageOpener("Segments"))),
      tryTurn_(button("Try a turn", [this] { Q_EMIT this->shell().trialWanted(); })),
      trainOnStage_(button("Train", [this] { train(); }, "primary", "play")) {
    for (QPushButton* each : {train_, trainOnStage_})
        each->setShortcut(QKeySequence("Ctrl+Return"));
    train_->setToolTip("Ctrl+Enter. While a job is running, this joins the queue.");
    save_->setToolTip(
        "Copies the selected run's model into a folder, from which it can be served.");
    settings_->onChange = [this] { checkMethod(); };
    QScrollArea* form = scrolling(settings_);
    form->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    side_ = panel(column(
        {{card(column({label("Settings", "heading"), {form, 1}, needsSegments_, needsRows_, train_},
                      12)),
          1},
         row({button(
                  "Add a model…", [this] { openModelDialog(this->shell(), this); }, "link"),
              predictionsButton("link")},
             0),
         new QueueList(shell.jobs())},
        6));
    side_->setFixedWidth(280);
    tools_ = panel(row({view_, save_, results_}, 6));
    views_->addWidget(panel(row({side_, {column({{curves_, 1}, tryBox_}, 10), 1}}, 14)));
    setContent("Train", row({tools_, tryTurn_, trainOnStage_}, 8), column({views_}));
    connect(view_, &QTabBar::currentChanged, this, [this](int at) {
        if (runs_ == nullptr) views_->addWidget(runs_ = new RunsTab(this->shell()));
        views_->setCurrentIndex(at);
        refresh();
    });
    shell.followPresenting(this, [this](bool isPresenting) { fitToAudience(isPresenting); });
}

void TrainPage::fitToAudience(bool isPresenting) {
    if (isPresenting) view_->setCurrentIndex(0);
    side_->setHidden(isPresenting);
    tools_->setHidden(isPresenting);
    trainOnStage_->setVisible(isPresenting);
    tryBox_->setPresenting(isPresenting);
}

void TrainPage::focusSearch() {
    view_->currentIndex() == 0 ? tryBox_->setFocus(Qt::ShortcutFocusReason) : runs_->focusSearch();
}

void TrainPage::resume(const std::vector<Run>& unfinished) {
    view_->setCurrentIndex(0);
    shell().state().select(unfinished.front().dataset);
    for (const Run& run : unfinished) {
        try {
            enqueue(run.dataset, specOf(run).value_or(ResolvedSpec()), true);
        } catch (const std::exception& error) {
            Q_EMIT shell().problemFound(qt(run.title + " cannot go on. " + error.what()));
        }
    }
}

void TrainPage::train() {
    train_->click();
}

void TrainPage::tryOut(const QString& utterance) {
    tryBox_->setSentence(utterance);
}

void TrainPage::saveModel(const std::string& format) {
    const Run run = *shell().state().run();
    // An existing folder is never replaced, so the dialog must not offer to.
    askWhereToSave(
        this, "Save the model as a folder", qt(run.dataset.name + "-model-" + run.id.substr(0, 6)),
        [this, run, format](const std::filesystem::path& folder) {
            shell().start(
                {.title = "Save the model in " + textOfPath(folder),
                 .work = [run, folder, format](Workspace& workspace, const Task& /*task*/) {
                     tailscope::saveModel(workspace, run, folder, false, format);
                     return Continuation();
                 }});
        },
        QFileDialog::DontConfirmOverwrite);
}

void TrainPage::chooseHowToSave() {
    const ResolvedSpec spec = specOf(*shell().state().run()).value_or(ResolvedSpec());
    if (!isPretrained(spec.encoder)) return saveModel({});
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("For Tailscope's predict and serve…", [this] { saveModel({}); });
    menu->addAction("For the Transformers library…", [this] { saveModel(transformersFormat); });
    menu->popup(save_->mapToGlobal(save_->rect().bottomLeft()));
}

std::string TrainPage::selectedRun() const {
    const Run* run = shell().state().run();
    return run != nullptr ? run->id : std::string();
}

bool TrainPage::showsLive() const {
    const WorkspaceState& state = shell().state();
    return live_ && state.data() && live_->workspace == state.path() &&
           live_->dataset == state.data()->dataset->ref &&
           (live_->running || live_->selectedRun == selectedRun());
}

void TrainPage::refresh() {
    const WorkspaceState& state = shell().state();
    requests_->cancel();
    if (!state.data()) {
        showNoData("train",
                   "This page will train a model while you watch it learn, and then let you try a "
                   "sentence on it.");
        return;
    }
    const bool parses = state.data()->isForParsers();
    const Run* run = state.run();
    const bool hasModel = run != nullptr && !run->weights.empty() && run->method != commandMethod;
    settings_->followData(parses);
    showContent();
    checkMethod();
    if (view_->currentIndex() == 1) runs_->refresh();
    results_->setVisible(run != nullptr);
    save_->setVisible(hasModel);
    tryTurn_->setVisible(parses && hasModel);
    tryBox_->setHidden(parses);
    tryBox_->setRun(parses ? nullptr : run);
    if (showsLive()) {
        showLive();
    } else if (run != nullptr) {
        showRun(*run);
    } else {
        setSubtitle("No model has been trained on this data yet.");
        curves_->presentNothing("Press Train, and watch the loss fall.",
                                parses ? "Exact match on held-out turns will rise here."
                                       : "Accuracy on held-out utterances will rise here.");
    }
}

void TrainPage::checkMethod() {
    const auto& data = shell().state().data();
    const RunSpec spec = settings_->specs().front();
    const bool fits =
        !data || data->hasSegments || !spec.domains.empty() || spec.method == RunSpec().method;
    needsSegments_->setHidden(fits);
    const bool hasRows = !data || data->profile.splits.contains(Split::Train);
    needsRows_->setHidden(hasRows);
    settings_->setVisible(hasRows);
    for (QPushButton* each : {train_, trainOnStage_}) each->setEnabled(fits && hasRows);
}

void TrainPage::showLive() {
    if (!showsLive()) return;
    requests_->cancel();
    setSubtitle(live_->running ? "Learning…"
                               : "Not finished. Press Train with the same settings to go on.");
    curves_->present(live_->curve, nullptr);
}

void TrainPage::showRun(const Run& run) {
    if (run.isImported()) {
        setSubtitle(run.cost ? "The selected run is your own model's."
                             : "The selected run holds another model's predictions.");
        curves_->presentNothing("This run was not trained here, so it has no loss curve.",
                                "Its scores are on the Segments page.");
        return;
    }
    setSubtitle(describeResult(run));
    if (run.method == commandMethod) {
        curves_->presentNothing("Your own command trained this run, so it has no loss curve.",
                                "Its scores are on the Segments page.");
        return;
    }
    requests_->ask(
        shell().state().path(),
        [id = run.id](Workspace& workspace, const Task& /*task*/) { return workspace.run(id); },
        [this](const Run& whole) { curves_->present(whole.curve, &whole); });
}

void TrainPage::enqueueSeeds(std::vector<RunSpec> specs) {
    // A study runs seeds in parallel, on one thread each and without live curves. So the first seed
    // is a separate job, which the user can watch.
    const RunSpec& first = specs.front();
    const bool hasOneThread =
        first.threads == 1 ||
        (first.threads == 0 && !isPretrained(first.encoder) && first.task() == TaskKind::Intents);
    const DatasetRef dataset = shell().state().data()->dataset->ref;
    if (specs.size() < 3 || !hasOneThread) {
        for (const RunSpec& spec : specs) enqueue(dataset, spec, &spec == &first);
        return;
    }
    enqueue(dataset, first, true);
    specs.erase(specs.begin());
    const QString title =
        qt("Train on " + dataset.name + ", " + counted(std::ssize(specs), "more seed"));
    shell().start(studyJob(shell(), title,
                           {.dataset = dataset, .specs = std::move(specs), .keepWeights = true}));
}

void TrainPage::enqueue(const DatasetRef& dataset, const RunSpec& spec, bool again) {
    const TrainRequest request{.dataset = dataset,
                               .spec = spec,
                               .onCurvePoint =
                                   [this](const CurvePoint& point) {
                                       QMetaObject::invokeMethod(
                                           this,
                                           [this, point] {
                                               live_->curve.push_back(point);
                                               if (showsLive()) curves_->presentSoon(live_->curve);
                                           },
                                           Qt::QueuedConnection);
                                   },
                               .again = again};
    shell().start(
        {.title = qt("Train " + (spec.parser.empty() ? shortNameOf(spec.encoder) : spec.parser) +
                     " on " + dataset.name +
                     (spec.seed > 1 ? ", seed " + std::to_string(spec.seed) : "")),
         .work =
             [this, request](Workspace& workspace, const Task& task) {
                 return [this, run = trainRun(workspace, request, task)] { finish(run); };
             },
         .onStart =
             [this, dataset] {
                 live_ = Live{shell().state().path(), dataset};
                 showLive();
             },
         .onEnd =
             [this](const JobEnd& end) {
                 if (!end.started || !live_) return false;
                 live_->running = false;
                 live_->selectedRun = selectedRun();
                 showLive();
                 return false;
             }});
}

void TrainPage::finish(const Run& run) {
    WorkspaceState& state = shell().state();
    const bool isShown = showsLive();
    live_.reset();
    if (!isShown) {
        state.reload();
        return;
    }
    showRun(run);
    state.select(run.dataset, run.id);
}

}  // namespace tailscope::ui
