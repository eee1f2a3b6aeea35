#include "ui/pages/train/try_box.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QProgressBar>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {

class SlotLine : public QWidget {
public:
    SlotLine() {
        setAccessibleName("Slots");
        setFixedHeight(32);
    }

    void present(std::string text, std::vector<Slot> slots) {
        text_ = std::move(text);
        slots_ = std::move(slots);
        setAccessibleDescription(markedText(text_, slots_));
        setToolTip(asRichText(accessibleDescription()));
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setFont(textFont(16));
        paintSlotText(painter, rect(), text_, slots_);
    }

private:
    std::string text_;
    std::vector<Slot> slots_;
};

TryBox::TryBox(Shell& shell) : shell_(shell), slots_(new SlotLine) {
    setRole(this, "card");
    setFixedHeight(218);
    setFocusProxy(sentence_);
    hint_->setAlignment(Qt::AlignCenter);
    QBoxLayout* guesses = column({}, 4);
    for (Guess& guess : guesses_) {
        guess = {shortLabel(), new QProgressBar, label({}, "muted")};
        guess.intent->setFixedWidth(170);
        guess.bar->setTextVisible(false);
        guess.confidence->setFixedWidth(60);
        guess.confidence->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        guesses->addLayout(row({guess.intent, {guess.bar, 1}, guess.confidence}));
    }
    QLabel* wordsCaption = label("If removed", "muted");
    wordsCaption->setToolTip(
        asRichText("Each word is shaded by the points of confidence that the intent loses without "
                   "it, or in red gains. The intent's triggers are underlined."));
    QLabel* slotsCaption = label("Slots", "muted");
    for (QLabel* caption : {wordsCaption, slotsCaption}) caption->setFixedWidth(78);
    slotRow_ = panel(row({slotsCaption, {slots_, 1}}));
    answer_ = panel(column(
        {row({wordsCaption, {words_, 1}}), slotRow_, row({{verdict_, 2}, {guesses, 3}}, 20)}, 4));
    setLayout(padded(column({row({label("Try a sentence", "heading"), {sentence_, 1}}, 16),
                             {answer_, 1},
                             {hint_, 1}}),
                     18, 14));
    connect(sentence_, &QLineEdit::textChanged, this, [this] { read(); });
    connect(loading_, &Requests::failed, this, &TryBox::showHint);
    connect(reading_, &Requests::failed, this, &TryBox::showHint);
}

void TryBox::setRun(const Run* run) {
    const std::filesystem::path& path = shell_.state().path();
    const std::string key = run != nullptr ? path.string() + run->id + run->created : "";
    if (std::exchange(runKey_, key) == key) return;
    explainer_.reset();
    loading_->cancel();
    reading_->cancel();
    if (run == nullptr) {
        showHint("Once a model is trained, it answers here as you type.");
        return;
    }
    showHint("Loading the model…");
    loading_->ask(
        path,
        [run = *run, dataset = shell_.state().data()->dataset](Workspace& workspace,
                                                               const Task& task) {
            return std::make_shared<const Explainer>(workspace, run, dataset, task);
        },
        [this](const std::shared_ptr<const Explainer>& explainer) {
            explainer_ = explainer;
            read();
        });
}

void TryBox::setSentence(const QString& text) {
    sentence_->setText(text);
    sentence_->setFocus();
}

void TryBox::read() {
    if (!explainer_) return;
    const std::string text = sentence_->text().trimmed().toStdString();
    if (text.empty()) {
        reading_->cancel();
        showHint(
            "The selected run answers as you type, with its top three intents, the slots, and the "
            "words that it leans on.");
        return;
    }
    reading_->ask(
        [explainer = explainer_, text](const Task& task) { return explainer->explain(text, task); },
        [this, text](const Explanation& found) { showReading(text, found); });
}

void TryBox::showReading(const std::string& text, const Explanation& explanation) {
    const Reading& reading = explanation.shading.reading;
    words_->present(text, explanation);
    slotRow_->setVisible(shell_.state().data() && shell_.state().data()->hasSlots);
    verdict_->setText(reading.isSure || reading.intent != reading.intents[0].intent
                          ? qt(reading.intent)
                          : "Not sure");
    slots_->present(text, reading.slots);
    for (std::size_t at = 0; at < guesses_.size(); ++at) {
        const bool given = at < reading.intents.size();
        const IntentGuess guess = given ? reading.intents[at] : IntentGuess();
        guesses_[at].intent->setText(qt(guess.intent));
        guesses_[at].bar->setAccessibleName("Confidence in " + qt(guess.intent));
        guesses_[at].bar->setValue(qRound(100 * guess.confidence));
        guesses_[at].bar->setVisible(given);
        guesses_[at].confidence->setText(given ? qt(percent(guess.confidence)) : QString());
    }
    hint_->hide();
    answer_->show();
}

void TryBox::showHint(const QString& hint) {
    hint_->setText(hint);
    answer_->hide();
    hint_->show();
}

}  // namespace tailscope::ui
