#include "ui/frame/tour_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <array>
#include <utility>

#include "core/workbench/datasets.h"
#include "ui/frame/shell.h"

namespace tailscope::ui {
namespace {

enum class TourAction : std::uint8_t { None, Train, Try, ChooseSymbol };

struct TourStep {
    const char* page;
    const char* tab;
    TourAction action;
    const char* text;
};

constexpr std::array tourSteps{
    TourStep{
        "Data", "Frequency", TourAction::None,
        "This is a made-up assistant's traffic. A few utterances are said all the time: the head. "
        "Many are said once or twice: the tail."},
    TourStep{
        "Train", "", TourAction::Train,
        "A small model learns from it in seconds. Each segment has its own curve, and the tail's "
        "stays under the others."},
    TourStep{"Train", "", TourAction::Try,
             "The model gives an intent and slots, and shades the words that it leans on. Type a "
             "sentence of your own."},
    TourStep{
        "Segments", "By segment", TourAction::None,
        "The average is good, and the tail is far under it. Every number opens: click the tail's "
        "bar to see its mistakes."},
    TourStep{"Segments", "By label", TourAction::None,
             "The weakest labels come first. One of them is play_radio, which has few examples."},
    TourStep{"Signal", "", TourAction::ChooseSymbol,
             "Other intents use its words, so they say less about it as the data grows. Fix trains "
             "with a remedy, and shows the gain."},
    TourStep{
        "Review", "", TourAction::ChooseSymbol,
        "These rows dilute it, the most suspicious first. Keep, relabel or remove them, retrain, "
        "and Compare says if that helped."},
    TourStep{"Start", "", TourAction::None,
             "That is the loop: find, fix, prove. Drop your own files on this window to begin with "
             "them."},
};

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
    setMinimumHeight(53);
    setLayout(padded(row({count_, {text_, 1}, row({back_, next_, close}, 8)}, 18), 24, 2));
    connect(&shell.jobs(), &JobQueue::entriesChanged, this, [this] { updateButtons(); });
    connect(&shell.state(), &WorkspaceState::loadingChanged, this, [this] { updateButtons(); });
    hide();
}

void TourBar::begin() {
    shell_.start({.title = "Open the sample",
                  .work = [this](Workspace& workspace, const Task& task) -> Continuation {
                      fetchDataset(workspace, "sample", task);
                      return [this, sample = workspace.resolve({"sample"})] {
                          shell_.state().select(sample);
                          callbacks_.setTouring(true);
                          show();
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
    if (current.action == TourAction::ChooseSymbol)
        shell_.state().setSymbol(Symbol{LabelKind::Intent, "play_radio"});
    callbacks_.show(current.page, current.tab);
    if (current.action == TourAction::Train && !shell_.jobs().isBusy()) callbacks_.train();
    if (current.action == TourAction::Try) callbacks_.tryOut("wake me up at 7 tomorrow");
    updateButtons();
}

void TourBar::updateButtons() {
    back_->setEnabled(step_ > 0);
    // The later steps need the data and the model that the first two produce.
    next_->setEnabled(step_ > 1 || !(shell_.jobs().isBusy() || shell_.state().isLoading()));
}

void TourBar::end() {
    hide();
    callbacks_.setTouring(false);
}

}  // namespace tailscope::ui
