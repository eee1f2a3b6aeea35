#include "ui/frame/tour_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <array>
#include <utility>

#include "core/workbench/datasets.h"
#include "ui/frame/shell.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

enum class TourAction : std::uint8_t { None, Train, Try, ChooseSymbol };

struct Stop {
    const char* page;
    const char* tab;
    TourAction deed;
    const char* text;
};

constexpr std::array stops{
    Stop{"Data", "Frequency", TourAction::None,
         "This is a made-up assistant's traffic. A few utterances are said all the time: the head. "
         "Many are said once or twice: the tail."},
    Stop{"Train", "", TourAction::Train,
         "A small model learns from it in seconds. Each segment has its own curve, and the tail's "
         "stays under the others."},
    Stop{"Train", "", TourAction::Try,
         "The model gives an intent and slots, and shades the words that it leans on. Type a "
         "sentence of your own."},
    Stop{"Segments", "By segment", TourAction::None,
         "The average is good, and the tail is far under it. Every number opens: click the tail's "
         "bar to see its mistakes."},
    Stop{"Segments", "By label", TourAction::None,
         "The weakest labels come first. One of them is play_radio, which has few examples."},
    Stop{"Signal", "", TourAction::ChooseSymbol,
         "Other intents use its words, so they say less about it as the data grows. Fix trains "
         "with a remedy, and shows the gain."},
    Stop{"Review", "", TourAction::ChooseSymbol,
         "These rows dilute it, the most suspicious first. Keep, relabel or remove them, retrain, "
         "and Compare says if that helped."},
    Stop{"Start", "", TourAction::None,
         "That is the loop: find, mend, prove. Drop your own files on this window to begin with "
         "them."},
};

}  // namespace

TourBar::TourBar(Shell& shell, Hands hands)
    : shell_(shell),
      hands_(std::move(hands)),
      count_(label({}, "strong")),
      text_(paragraph()),
      back_(button("Back", [this] { goTo(step_ - 1); })),
      next_(button(
          "Next", [this] { step_ + 1 < stops.size() ? goTo(step_ + 1) : end(); }, "primary")) {
    setRole(this, "tour");
    text_->setAccessibleName("Tour");
    back_->setShortcut(QKeySequence("Alt+Left"));
    back_->setToolTip("Alt+Left");
    next_->setToolTip("Alt+Right");
    QPushButton* close = iconButton("close", "End the tour");
    connect(close, &QPushButton::clicked, this, [this] { end(); });
    setMinimumHeight(53);
    setLayout(padded(row({count_, {text_, 1}, row({back_, next_, close}, 8)}, 18), 24, 2));
    connect(&shell.jobs(), &JobQueue::entriesChanged, this, [this] { offer(); });
    connect(&shell.state(), &WorkspaceState::loadingChanged, this, [this] { offer(); });
    hide();
}

void TourBar::begin() {
    shell_.start({.title = "Open the sample",
                  .work = [this](Workspace& workspace, const Task& task) -> Continuation {
                      fetchDataset(workspace, "sample", task);
                      return [this, sample = workspace.resolve({"sample"})] {
                          shell_.state().select(sample);
                          hands_.touring(true);
                          show();
                          goTo(0);
                      };
                  }});
}

void TourBar::goTo(std::size_t step) {
    step_ = step;
    const Stop& stop = stops.at(step);
    count_->setText(QString("%1 of %2").arg(step + 1).arg(stops.size()));
    text_->setText(stop.text);
    next_->setText(step + 1 < stops.size() ? "Next" : "Finish");
    next_->setShortcut(QKeySequence("Alt+Right"));
    if (stop.deed == TourAction::ChooseSymbol)
        shell_.state().setSymbol(Symbol{LabelKind::Intent, "play_radio"});
    hands_.show(stop.page, stop.tab);
    if (stop.deed == TourAction::Train && !shell_.jobs().isBusy()) hands_.train();
    if (stop.deed == TourAction::Try) hands_.tryOut("wake me up at 7 tomorrow");
    offer();
}

void TourBar::offer() {
    back_->setEnabled(step_ > 0);
    // The later steps need the data and the model that the first two produce.
    next_->setEnabled(step_ > 1 || !(shell_.jobs().isBusy() || shell_.state().isLoading()));
}

void TourBar::end() {
    hide();
    hands_.touring(false);
}

}  // namespace tailscope::ui
