#pragma once

#include <QFrame>
#include <array>
#include <memory>
#include <string>

#include "ui/jobs/requests.h"
#include "ui/pages/train/word_shades.h"
#include "ui/widgets/parts.h"

class QProgressBar;

namespace tailscope {
class Explainer;
struct Explanation;
struct Run;
}  // namespace tailscope

namespace tailscope::ui {

class Shell;
class SlotLine;

/// Predicts a sentence as it is typed: the top three intents or "not sure", the slots, and each
/// word's effect on the confidence.
class TryBox : public QFrame {
public:
    explicit TryBox(Shell& shell);

    /// Null when there is no run.
    void setRun(const Run* run);

    void setSentence(const QString& text);
    /// Makes the answer the largest thing on the screen.
    void setPresenting(bool isPresenting);

    // For a box that stands beside a list, and explains its rows.
    void becomeExplanation(QWidget* closeButton);
    void explain(const QString& text, const std::string& goldIntent);

private:
    struct Guess {
        QLabel* intent = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* confidence = nullptr;
    };

    void reviewModel();
    /// A model file's program or server is asked only on Enter.
    void read(bool isAsked);
    void showReading(const std::string& text, const Explanation& explanation);
    void showHint(const QString& hint);

    Shell& shell_;
    QLabel* heading_ = label("Try a sentence", "heading");
    QLabel* gold_ = shortLabel({}, "strong", "Gold label");
    QBoxLayout* question_ = nullptr;
    QBoxLayout* result_ = nullptr;
    QLineEdit* sentence_ = lineEdit("Try a sentence", "Type what someone might say");
    QLabel* verdict_ = shortLabel({}, "title", "Intent");
    QLabel* hint_ = paragraph({}, "muted");
    SlotLine* slots_;
    QPushButton* allow_;
    QWidget* slotRow_ = nullptr;
    WordShades* words_ = new WordShades;
    QWidget* answer_;
    std::array<Guess, 3> guesses_;
    Requests* loading_ = new Requests(this);
    Requests* reading_ = new Requests(this);
    std::string runKey_ = "?";
    std::string modelFile_;
    std::string server_;
    std::shared_ptr<const Explainer> explainer_;
};

}  // namespace tailscope::ui
