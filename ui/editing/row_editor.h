#pragma once

#include <QWidget>
#include <functional>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class LabelPicker;
class SlotTagger;

/// An inline editor for a row's text, slots and intent, or for a pair of intents. It is not a
/// dialog, since a dialog would lose the first keystrokes of a fast typist.
class RowEditor : public QWidget {
public:
    /// Which fields are shown, and which has the keyboard.
    enum class Mode : std::uint8_t { Intent, Text, Slots, Merge };

    struct Question {
        QString title;
        Mode mode = Mode::Intent;
        Example start;  ///< For a merge, its text is the intent that goes.
        /// May throw InputError, which is shown, and the editor stays open.
        std::function<void(const Example&)> onAnswer;
        /// If given, says what the answer would do, as it is typed.
        std::function<QString(const Example&)> preview;
    };

    /// `onClosed` is told whether the question was answered.
    explicit RowEditor(std::function<void(bool)> onClosed);

    /// `slotTypes` are in the order of their keys.
    void ask(Question question, const std::vector<std::string>& intents,
             const std::vector<std::string>& slotTypes);
    void dismiss(bool answered = false);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void readMarkup();
    void showSlots();
    void showTypes();
    void tagAs(const QString& type);
    void showHint();
    void submit();
    void say(const QString& text, const char* role);
    [[nodiscard]] Example answer() const;

    std::function<void(bool)> onClosed_;
    Question question_;
    Example row_;
    QStringList types_;
    QLabel* title_ = label({}, "strong");
    QLabel* hint_ = shortLabel({}, "small", "Editor hint");
    QLineEdit* text_ = lineEdit("Text and slots", "What someone might say");
    LabelPicker* old_;
    LabelPicker* intent_;
    LabelPicker* type_;
    SlotTagger* tagger_;
    QBoxLayout* keys_ = row({}, 4);
    QWidget* slots_;
};

}  // namespace tailscope::ui
