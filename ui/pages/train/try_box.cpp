#include "ui/pages/train/try_box.h"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPainter>
#include <QProgressBar>
#include <QPushButton>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "core/workbench/evaluation/probes.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs/run_records.h"
#include "ui/dialogs/runs/model_dialog.h"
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

TryBox::TryBox(Shell& shell)
    : shell_(shell),
      slots_(new SlotLine),
      allow_(button("Review this model…", [this] { reviewModel(); })) {
    allow_->hide();
    setRole(this, "card");
    setFixedHeight(218);
    setFocusProxy(sentence_);
    hint_->setAlignment(Qt::AlignCenter);
    QBoxLayout* guesses = column({}, 4);
    for (Guess& guess : guesses_) {
        guess = {shortLabel(), new QProgressBar, label({}, "muted")};
        guess.intent->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        guess.bar->setTextVisible(false);
        guess.confidence->setFixedWidth(66);
        guess.confidence->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
        guesses->addLayout(row({{guess.intent, 3}, {guess.bar, 2}, guess.confidence}));
    }
    QLabel* wordsCaption = label("If removed", "muted");
    wordsCaption->setToolTip(
        asRichText("Each word is shaded by the points of confidence that the intent loses without "
                   "it, or in red gains. The intent's triggers are underlined."));
    QLabel* slotsCaption = label("Slots", "muted");
    for (QLabel* caption : {wordsCaption, slotsCaption}) caption->setFixedWidth(96);
    slotRow_ = panel(row({slotsCaption, {slots_, 1}}));
    answer_ = panel(column({row({wordsCaption, {words_, 1}}), slotRow_,
                            result_ = row({{column({verdict_, gold_}, 0), 2}, {guesses, 3}}, 20)},
                           4));
    gold_->hide();
    setLayout(padded(
        column({question_ = row({heading_, {sentence_, 1}, allow_}, 16), {answer_, 1}, {hint_, 1}}),
        18, 14));
    connect(sentence_, &QLineEdit::textChanged, this, [this] { read(false); });
    connect(sentence_, &QLineEdit::returnPressed, this, [this] { read(true); });
    connect(loading_, &Requests::failed, this, [this](const QString& message) {
        showHint(message);
        allow_->setVisible(!modelFile_.empty());
    });
    connect(reading_, &Requests::failed, this, &TryBox::showHint);
}

void TryBox::setRun(const Run* run) {
    const std::filesystem::path& path = shell_.state().path();
    const std::string key = run != nullptr ? path.string() + run->id + run->created : "";
    if (std::exchange(runKey_, key) == key) return;
    explainer_.reset();
    loading_->cancel();
    reading_->cancel();
    allow_->hide();
    modelFile_ = run != nullptr && isModelFile(ownModelOf(*run)) ? ownModelOf(*run) : "";
    if (run == nullptr) {
        showHint("Once a model is trained, it answers here as you type.");
        return;
    }
    showHint("Loading the model…");
    loading_->ask(
        path,
        [run = *run, dataset = shell_.state().data()->dataset](Workspace& workspace,
                                                               const Task& task) {
            return std::pair(std::make_shared<const Explainer>(workspace, run, dataset, task),
                             serverOf(run));
        },
        [this](const auto& loaded) {
            std::tie(explainer_, server_) = loaded;
            read(false);
        });
}

void TryBox::setSentence(const QString& text) {
    sentence_->setText(text);
    sentence_->setFocus();
}

void TryBox::setPresenting(bool isPresenting) {
    setRole(verdict_, isPresenting ? "answer" : "title");
    setRole(sentence_, isPresenting ? "large" : "");
    result_->setDirection(isPresenting ? QBoxLayout::TopToBottom : QBoxLayout::LeftToRight);
    result_->setSpacing(isPresenting ? 2 : 20);
    setFixedHeight(isPresenting ? 316 : 218);
}

void TryBox::becomeExplanation(QWidget* closeButton) {
    setRole(this, "");
    layout()->setContentsMargins({});
    setFixedHeight(192);
    heading_->setText("The selected run's answer");
    sentence_->setAccessibleName("Explained sentence");
    question_->addWidget(closeButton);
    connect(sentence_, &QLineEdit::textEdited, gold_, &QWidget::hide);
}

void TryBox::explain(const QString& text, const std::string& goldIntent) {
    setTextOrHide(gold_, goldIntent.empty() ? QString() : "Gold label: " + qt(goldIntent));
    sentence_->setText(text);
}

void TryBox::reviewModel() {
    ModelDescription model;
    try {
        model = ModelDescription::read(modelFile_);
    } catch (const InputError&) {
        openModelDialog(shell_, this, modelFile_);
        return;
    }
    auto* box = new QMessageBox(this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setWindowTitle("Allow this model?");
    box->setTextFormat(Qt::PlainText);
    box->setText(qt(modelFile_ + "\n\n" + model.describe() +
                    "\n\nAllow it only if you trust it, and whoever made this workspace."));
    QPushButton* allow = box->addButton("Allow it", QMessageBox::AcceptRole);
    box->setDefaultButton(box->addButton("Go back", QMessageBox::RejectRole));
    connect(allow, &QPushButton::clicked, this, [this, model] {
        loading_->ask(
            shell_.state().path(),
            [model](Workspace& workspace, const Task& /*task*/) {
                allowModel(workspace.modelsFolder(), model);
                return true;
            },
            [this](bool /*isDone*/) {
                runKey_ = "?";
                setRun(shell_.state().run());
            });
    });
    box->open();
}

void TryBox::read(bool isAsked) {
    if (!explainer_) return;
    const std::string text = sentence_->text().trimmed().toStdString();
    if (!modelFile_.empty() && (!isAsked || text.empty())) {
        reading_->cancel();
        showHint(server_.empty() ? "Press Enter to run your model on the sentence."
                                 : qt("Enter sends the sentence to " + server_ +
                                      ", and once more without each of its words."));
        return;
    }
    if (!modelFile_.empty()) showHint("Asking…");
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
        guesses_[at].confidence->setText(
            given && reading.hasConfidence ? qt(percent(guess.confidence)) : QString());
    }
    hint_->hide();
    answer_->show();
}

void TryBox::showHint(const QString& hint) {
    hint_->setText(withoutCommands(hint));
    answer_->hide();
    hint_->show();
}

}  // namespace tailscope::ui
