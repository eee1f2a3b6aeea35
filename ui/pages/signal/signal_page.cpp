#include "ui/pages/signal/signal_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>
#include <algorithm>
#include <exception>
#include <utility>

#include "ui/frame/shell.h"
#include "ui/widgets/fields.h"

namespace tailscope::ui {
namespace {

constexpr auto promise =
    "This page will show which intents lose their trigger words to others, "
    "and what that does to a model as the data grows.";

}  // namespace

SignalPage::SignalPage(Shell& shell)
    : Page(shell),
      review_(button("Review the diluting examples",
                     [this] {
                         // Queued after any pending save, since Review reads the saved triggers.
                         saver_.start([open = this->shell().pageOpener("Review")] { return open; });
                     })),
      keep_(numberBox<QSpinBox>("Examples kept",
                                "The curves keep this many of the label's training rows, and add "
                                "more and more of the others.",
                                1, 100'000)) {
    layOut();
    WorkspaceState* state = &shell.state();
    connect(ranking_, &Ranking::chosen, state, &WorkspaceState::setSymbol);
    connect(state, &WorkspaceState::symbolChanged, this, [this] { followSymbol(); });
    connect(state, &WorkspaceState::whatIfsChanged, this, [this] {
        gather();
        // During a job, a time estimate would be wrong and would compete for a core.
        if (!this->shell().jobs().isBusy()) updateTargets();
    });
    connect(&shell.jobs(), &JobQueue::ended, this, [this] { updateTargets(); });
    connect(chips_, &TriggerChips::refused, &shell, &Shell::problemFound);
    connect(chips_, &TriggerChips::edited, this, [this] {
        saveTriggers();
        measure();
    });
    connect(keep_, &QSpinBox::valueChanged, this, [this](int keep) {
        wantedKeep_ = keep;
        followSymbol();
    });
    connect(trainer_, &CurveTrainer::settingsChanged, this, [this] {
        gather();
        updateTargets();
    });
    connect(auditing_, &Requests::failed, this, [this](const QString& message) {
        showEmpty({"warning", "This data cannot be audited", message});
    });
}

void SignalPage::layOut() {
    keep_->setKeyboardTracking(false);
    keep_->setFixedWidth(90);
    setRole(keep_, "low");
    QWidget* whatIf =
        panel(row({label("What if it had only", "muted"), keep_, label("examples?", "muted")}, 8));
    whatIf->setToolTip(keep_->toolTip());
    tabs_->setCornerWidget(whatIf);
    rememberTab(tabs_, "Signal");
    QWidget* symbol = card(column({row({{name_, 1}, review_, fix_}), chips_, figures_}, 2), 18, 8);
    setContent("Signal", row({trainer_}),
               column({trainer_->advanced(),
                       {row({ranking_, {column({symbol, {tabs_, 1}}, 10), 1}}, 14), 1}},
                      12));
    setSubtitle("Whose words lose their meaning as the data grows");
}

void SignalPage::focusSearch() {
    ranking_->focusSearch();
}

void SignalPage::refresh() {
    const auto& data = shell().state().data();
    if (audited_ && data && audited_->dataset == data->dataset) {
        gather();
        return;
    }
    audited_.reset();
    scored_ = {};
    auditing_->cancel();
    forgetSymbol();
    if (!data) {
        showNoData("signal", promise);
        return;
    }
    showEmpty({.icon = "signal", .title = "Reading the words…"});
    auditing_->ask(
        [dataset = data->dataset](const Task& task) {
            const auto words = std::make_shared<const WordIndex>(dataset, task);
            return std::make_shared<const Audited>(dataset, words, audit(*words, task));
        },
        [this](const std::shared_ptr<const Audited>& audited) {
            if (audited->entries.empty()) {
                showEmpty({"signal", "This data has no labelled training rows", promise,
                           "See the data", shell().pageOpener("Data")});
                return;
            }
            audited_ = audited;
            ranking_->setEntries(audited->entries);
            showContent();
            followSymbol();
        });
}

void SignalPage::showEvent(QShowEvent* event) {
    Page::showEvent(event);
    probe_ ? updateTargets() : followSymbol();
}

void SignalPage::followSymbol() {
    forgetSymbol();
    if (!audited_ || !isVisible()) return;
    WorkspaceState& state = shell().state();
    const std::vector<AuditEntry>& entries = audited_->entries;
    auto entry = std::ranges::find(entries, state.symbol(), &AuditEntry::symbol);
    if (entry != entries.end()) {
        open(*entry);
        return;
    }
    entry = std::ranges::find(entries, LabelKind::Intent,
                              [](const AuditEntry& each) { return each.symbol.kind; });
    state.setSymbol((entry == entries.end() ? entries.front() : *entry).symbol);
}

void SignalPage::forgetSymbol() {
    probe_.reset();
    measuring_->cancel();
    gathering_->cancel();
    trainer_->clear();
    fix_->clear();
    tabs_->present(GrowthPtr());
}

void SignalPage::open(const AuditEntry& entry) {
    ranking_->mark(entry.symbol);
    trainer_->offerModels(entry.symbol.kind == LabelKind::Function);
    measuring_->ask(
        shell().state().path(),
        [words = audited_->words, symbol = entry.symbol,
         keep = wantedKeep_.value_or(defaultKeepOf(entry.symbol))](Workspace& workspace,
                                                                   const Task& /*task*/) {
            return std::pair(std::make_shared<const SignalProbe>(words, symbol, keep),
                             workspace.savedTriggers(words->dataset().ref.name, symbol.toString()));
        },
        [this, suggested = entry.triggers](const auto& answer) {
            probe_ = answer.first;
            name_->setText(qt(probe_->symbol().name));
            chips_->present(answer.second.value_or(suggested), suggested,
                            paperTriggers(probe_->symbol().name));
            const QSignalBlocker blocker(keep_);
            keep_->setValue(static_cast<int>(probe_->keep()));
            measure();
        });
}

void SignalPage::saveTriggers() {
    if (!probe_) return;
    saver_.start(
        [shell = &shell(), path = shell().state().path(), dataset = audited_->dataset->ref.name,
         symbol = probe_->symbol().toString(),
         triggers = chips_->areSuggested() ? std::nullopt : std::optional(chips_->triggers())] {
            try {
                Workspace(path).saveTriggers(dataset, symbol, triggers);
            } catch (const std::exception& error) {
                Q_EMIT shell->problemFound(QString("The triggers were not saved. ") + error.what());
            }
            return Continuation();
        });
}

void SignalPage::measure() {
    if (!probe_) return;
    measuring_->ask(
        [dataset = audited_->dataset, probe = probe_,
         triggers = chips_->triggers()](const Task& /*task*/) {
            return std::make_shared<const Measured>(dataset, probe, probe->measure(triggers));
        },
        [this](const MeasuredPtr& measured) {
            figures_->present(measured);
            tabs_->present(measured);
            // Started last, so that the slower work does not delay the strength curve.
            gather();
            updateTargets();
        });
}

RunSpec SignalPage::like() const {
    RunSpec spec = trainer_->settings();
    spec.symbol = probe_->symbol().toString();
    spec.keep = probe_->keep();
    spec.triggers = chips_->triggers();
    return spec;
}

void SignalPage::gather() {
    if (!probe_) return;
    gathering_->ask(
        shell().state().path(),
        [dataset = audited_->dataset, growth = Growth{probe_->symbol(), like(), probe_->sizes()}](
            Workspace& workspace, const Task& task) {
            return gatherGrowth(workspace, dataset, growth, task);
        },
        [this](const GrowthPtr& growth) {
            tabs_->present(growth);
            if (growth->points.empty() && growth->symbol.kind == LabelKind::Function) scoreRun();
        });
}

void SignalPage::scoreRun() {
    const Run* run = shell().state().run();
    if (run == nullptr || !shell().state().data()->isForParsers()) return;
    gathering_->ask(
        shell().state().path(),
        [run = *run, known = scored_, dataset = audited_->dataset, symbol = probe_->symbol(),
         triggers = chips_->triggers()](Workspace& workspace, const Task& /*task*/) {
            const EvaluationPtr evaluation =
                known.first == run.id ? known.second
                                      : loadEvaluation(workspace, run, run.mainSplit(), dataset);
            return std::make_shared<const RunOnSymbol>(run.title, evaluation, symbol,
                                                       scoreSymbol({evaluation}, symbol, triggers));
        },
        [this, id = run->id](const RunOnSymbolPtr& scores) {
            scored_ = {id, scores->evaluation};
            tabs_->presentRun(scores);
        });
}

void SignalPage::updateTargets() {
    if (!probe_ || !isVisible()) return;
    trainer_->setTarget(audited_->dataset->ref, like(), probe_->sizes());
    fix_->setTarget(audited_->dataset->ref, trainer_->settings(), probe_->symbol());
}

}  // namespace tailscope::ui
