#include "ui/programs/dialogue_box.h"

#include <algorithm>
#include <utility>

#include "ui/style/text.h"

namespace tailscope::ui {

DialogueBox::DialogueBox() : TextBox("Dialogue") {
    connect(this, &TextBox::pointedAt, this, [this](std::size_t offset) {
        const auto after = std::ranges::upper_bound(starts_, offset);
        if (after != starts_.begin())
            Q_EMIT picked(after - starts_.begin() - 1, offset - *std::prev(after));
    });
}

void DialogueBox::setExample(const Example& example) {
    std::vector<Turn> dialogue = example.context;
    dialogue.push_back({"user", example.text});
    turns_.clear();
    starts_.clear();
    copies_.clear();
    highlighted_.clear();
    std::string whole;
    for (Turn& turn : dialogue) {
        // Qt would collapse CR LF into one line break, and shift all later offsets.
        std::ranges::replace(turn.text, '\r', ' ');
        if (!whole.empty()) whole += '\n';
        whole += capitalised(qt(turn.speaker).simplified()).toStdString() + ":  ";
        starts_.push_back(whole.size());
        whole += turn.text;
        turns_.push_back(std::move(turn.text));
    }
    setPlainText(qt(whole));
    restyle();
    showLastTurn();
}

void DialogueBox::setCopies(std::vector<Copy> copies) {
    copies_ = std::move(copies);
    restyle();
}

void DialogueBox::highlight(std::vector<Copy> copies) {
    highlighted_ = std::move(copies);
    restyle();
    if (starts_.empty()) return;
    reveal(highlighted_.empty() ? starts_.back() : spanOf(highlighted_.front()).begin);
}

Span DialogueBox::spanOf(const Copy& copy) const {
    return {starts_[copy.turn] + copy.span.begin, starts_[copy.turn] + copy.span.end};
}

void DialogueBox::restyle() {
    if (starts_.empty()) return;
    std::vector<TextMark> marks{{{0, starts_.back()}}};
    marks.reserve(1 + copies_.size() + highlighted_.size());
    marks.front().format.setForeground(colours().muted);
    for (const Copy& copy : copies_)
        marks.push_back(
            underlined(spanOf(copy), colours().accent, QTextCharFormat::SingleUnderline));
    for (const Copy& copy : highlighted_)
        marks.push_back(tinted(spanOf(copy), tint(colours().accent, 0.34)));
    setMarks(marks);
}

void DialogueBox::resizeEvent(QResizeEvent* event) {
    TextBox::resizeEvent(event);
    showLastTurn();
}

void DialogueBox::showLastTurn() {
    moveCursor(QTextCursor::End);
    ensureCursorVisible();
}

}  // namespace tailscope::ui
