#include "ui/frame/tour_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <array>

#include "core/hub/sample_bot.h"
#include "core/workbench/datasets.h"
#include "core/workbench/review/retraining.h"
#include "core/workbench/review/reviews.h"
#include "ui/frame/memory.h"
#include "ui/frame/shell.h"

namespace tailscope::ui {

namespace {

enum class TourAction : std::uint8_t { None, Train, Try, Fix, Prove };

struct TourStep {
    const char* page;
    const char* tab;
    bool isAfterTheFix;
    TourAction action;
    const char* text;
};

constexpr std::array tourSteps{
    TourStep{"Data", "Examples", false, TourAction::None,
             "This is a small, made-up bot: 40 phrases for each of its 12 intents, and a test set "
             "from its traffic."},
    TourStep{"Train", "This run", false, TourAction::Train,
             "A model learns from the phrases in a moment. It gets about nine in ten right: a good "
             "average."},
    TourStep{"Train", "This run", false, TourAction::Try,
             "Yet ask it to text someone, and it makes a call. Type a sentence of your own, too."},
    TourStep{"Findings", "", false, TourAction::None,
             "Findings ranks what is behind the errors. The first one explains about half of them: "
             "messages are taken for calls."},
    TourStep{"Findings", "", false, TourAction::Fix,
             "Somebody filed these phrases under the wrong intent. Type “send” and press Enter to "
             "relabel them, or let Next do it."},
    TourStep{"Compare", "By segment", true, TourAction::Prove,
             "The fix makes a new version, and both are trained with three seeds. Compare says "
             "whether the gain is more than noise."},
    TourStep{"Train", "This run", true, TourAction::Try,
             "The same sentence, on the new model. That is the loop: find, fix, prove. Drop your "
             "own files on the window to begin."},
};

/// Applies the user's decisions, after relabelling any misfiled row that they have left.
DatasetRef applyTheFix(Workspace& workspace, const Task& task) {
    const std::string name(sample_bot::name);
    const DatasetPtr bot = workspace.dataset({name});
    const Pending pending(workspace.decisions(name));
    std::vector<Decision> batch;
    for (const Example& row : bot->examples) {
        if (sample_bot::isMisfiled(row) && pending.on(row) == nullptr)
            batch.push_back(Decision::relabel(row, std::string(sample_bot::rightIntent)));
    }
    if (batch.empty() && pending.all().empty()) return bot->ref;
    decide(workspace, name, batch);
    return applyReview(workspace, name, {}, task).after->ref;
}

DatasetRef botBeforeTheFix() {
    return {std::string(sample_bot::name), 1};
}

}  // namespace

TourBar::TourBar(Shell& shell, Callbacks callbacks)
    : shell_(shell),
      callbacks_(std::move(callbacks)),
      back_(button("Back", [this] { goTo(step_ - 1); })),
      next_(button(
          "Next", [this] { step_ + 1 < tourSteps.size() ? goTo(step_ + 1) : end(); }, "primary")) {
    setRole(this, "tour");
    back_->setShortcut(QKeySequence("Alt+Left"));
    back_->setToolTip("Alt+Left");
    next_->setToolTip("Alt+Right");
    QPushButton* close = iconButton("close", "End the tour", [this] { end(); });
    setMinimumHeight(48);
    setLayout(padded(row({count_, {text_, 1}, row({back_, next_, close}, 8)}, 18), 24, 2));
    connect(&shell.jobs(), &JobQueue::entriesChanged, this, [this] { updateButtons(); });
    // Queued, so that the pages have followed the change.
    connect(
        &shell.state(), &WorkspaceState::loadingChanged, this,
        [this] {
            if (isHidden() || shell_.state().isLoading()) return updateButtons();
            if (shell_.state().path() != workspace_) return end();
            if (std::exchange(actsOnceLoaded_, false)) act();
            updateButtons();
        },
        Qt::QueuedConnection);
    hide();
}

TourBar::~TourBar() {
    if (!workspace_.empty()) forgetWorkspace(workspace_);
}

void TourBar::begin() {
    if (isHidden()) usersWorkspace_ = shell_.state().path();
    if (!folder_) folder_.emplace();
    forgetWorkspace(workspace_);
    workspace_ = (*folder_ / std::to_string(++tours_) / "tour.tailscope").lexically_normal();
    std::filesystem::create_directory(workspace_.parent_path());
    shell_.jobs().add(workspace_,
                      {.title = "Open the tour's bot",
                       .work = [this](Workspace& workspace, const Task& task) -> Continuation {
                           fetchDataset(workspace, std::string(sample_bot::name), task);
                           return [this] {
                               shell_.state().open(workspace_);
                               show();
                               callbacks_.onShownOrHidden();
                               goTo(0);
                           };
                       }});
}

void TourBar::goTo(std::size_t step) {
    step_ = step;
    const TourStep& current = tourSteps.at(step);
    count_->setText(QString("%1 of %2").arg(step + 1).arg(tourSteps.size()));
    text_->setText(current.text);
    next_->setText(step + 1 < tourSteps.size() ? "Next" : "Finish");
    next_->setShortcut(QKeySequence("Alt+Right"));
    WorkspaceState& state = shell_.state();
    if (!state.isLoading() && !current.isAfterTheFix && state.data() &&
        state.data()->dataset->ref != botBeforeTheFix())
        state.select(botBeforeTheFix());
    actsOnceLoaded_ = state.isLoading();
    if (!actsOnceLoaded_) act();
    updateButtons();
}

void TourBar::act() {
    const TourStep& current = tourSteps.at(step_);
    if (current.action == TourAction::Prove) return prove();
    callbacks_.show(current.page, current.tab);
    if (current.action == TourAction::Train) callbacks_.train();
    if (current.action == TourAction::Try) callbacks_.tryOut("text my cousin");
    if (current.action == TourAction::Fix) listMisfiled();
}

void TourBar::listMisfiled() {
    const DatasetPtr bot = shell_.state().data()->dataset;
    Rows rows = bot->rowsOf(Split::Train);
    std::erase_if(rows,
                  [&bot](std::size_t row) { return !sample_bot::isMisfiled(bot->examples[row]); });
    shell_.opener("The training phrases behind it",
                  "They start with “text”, and are filed under make_call.", bot, rows)();
    callbacks_.relabelListed();
}

void TourBar::prove() {
    const Job job{.title = "Apply the fix, and retrain",
                  .work = [this](Workspace& workspace, const Task& task) -> Continuation {
                      const DatasetRef fixed = applyTheFix(workspace, task.part(0, 0.05));
                      return
                          [this, run = runRetraining(
                                     workspace, planRetraining(workspace, botBeforeTheFix(), fixed),
                                     task.part(0.05, 1))] {
                              if (isHidden()) return;
                              shell_.state().select(run.dataset, run.id);
                              callbacks_.show(tourSteps.at(step_).page, tourSteps.at(step_).tab);
                          };
                  }};
    isSaving_ = true;
    shell_.decisions().whenSaved([this, job] {
        isSaving_ = false;
        if (isVisible()) shell_.jobs().add(workspace_, job);
    });
}

void TourBar::updateButtons() {
    // Each step needs what the one before has made.
    const bool isReady =
        !shell_.isBusy() && !shell_.state().isLoading() && !actsOnceLoaded_ && !isSaving_;
    back_->setEnabled(isReady && step_ > 0);
    next_->setEnabled(isReady);
}

void TourBar::end() {
    hide();
    callbacks_.onShownOrHidden();
    if (shell_.state().path() == workspace_) {
        shell_.jobs().stopAll();
        Q_EMIT shell_.workspaceWanted(usersWorkspace_);
    }
    forgetWorkspace(workspace_);
}

}  // namespace tailscope::ui
