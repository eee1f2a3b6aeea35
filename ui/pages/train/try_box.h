#pragma once

#include <QFrame>
#include <array>
#include <memory>
#include <string>

class QLabel;
class QLineEdit;
class QProgressBar;

namespace tailscope {
class Explainer;
struct Explanation;
struct Run;
}  // namespace tailscope

namespace tailscope::ui {

class Requests;
class Shell;
class SlotLine;
class WordShades;

/// Predicts a sentence as it is typed: the top three intents or "not sure", the slots, and each
/// word's effect on the confidence.
class TryBox : public QFrame {
public:
    explicit TryBox(Shell& shell);

    /// Null when there is no run.
    void setRun(const Run* run);

    void setSentence(const QString& text);

private:
    struct Guess {
        QLabel* intent = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* confidence = nullptr;
    };

    void read();
    void showReading(const std::string& text, const Explanation& explanation);
    void showHint(const QString& hint);

    Shell& shell_;
    QLineEdit* sentence_;
    QLabel* verdict_;
    QLabel* hint_;
    SlotLine* slots_;
    QWidget* slotRow_ = nullptr;
    WordShades* words_;
    QWidget* answer_;
    std::array<Guess, 3> guesses_;
    Requests* loading_;
    Requests* reading_;
    std::string runKey_ = "?";
    std::shared_ptr<const Explainer> explainer_;
};

}  // namespace tailscope::ui
