#pragma once

#include <QFrame>
#include <array>
#include <memory>
#include <string>

class QLabel;
class QLineEdit;
class QProgressBar;

namespace tailscope {
class Predictor;
struct Reading;
struct Run;
}  // namespace tailscope

namespace tailscope::ui {

class Requests;
class Shell;
class SlotLine;

/// Answers a sentence as it is typed: the top three intents or "not sure", and the slots.
class TryBox : public QFrame {
public:
    explicit TryBox(Shell& shell);

    /// Null when there is no run.
    void setRun(const Run* run);

private:
    struct Guess {
        QLabel* intent = nullptr;
        QProgressBar* bar = nullptr;
        QLabel* confidence = nullptr;
    };

    void read();
    void showReading(const std::string& text, const Reading& reading);
    void showHint(const QString& hint);

    Shell& shell_;
    QLineEdit* sentence_;
    QLabel* verdict_;
    QLabel* hint_;
    SlotLine* slots_;
    QWidget* answer_;
    std::array<Guess, 3> guesses_;
    Requests* loading_;
    Requests* reading_;
    std::string runKey_ = "?";
    std::shared_ptr<const Predictor> predictor_;
};

}  // namespace tailscope::ui
