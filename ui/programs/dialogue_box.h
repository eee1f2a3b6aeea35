#pragma once

#include <vector>

#include "core/data/example.h"
#include "core/program/copies.h"
#include "ui/programs/text_box.h"

namespace tailscope::ui {

/// The dialogue so far, one turn a line. The words that a program copies are underlined.
class DialogueBox : public TextBox {
    Q_OBJECT

public:
    DialogueBox();

    void setExample(const Example& example);

    /// The turns that `Copy::turn` indexes: the context, followed by the utterance.
    [[nodiscard]] const std::vector<std::string>& turns() const { return turns_; }

    void setCopies(std::vector<Copy> copies);
    void highlight(std::vector<Copy> copies);

Q_SIGNALS:
    /// Emitted when the user puts the cursor in a turn.
    void picked(std::size_t turn, std::size_t offset);

protected:
    void restyle() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] Span spanOf(const Copy& copy) const;
    void showLastTurn();

    std::vector<std::string> turns_;
    std::vector<std::size_t> starts_;  ///< The byte offset of each turn's words in the box's text.
    std::vector<Copy> copies_;
    std::vector<Copy> highlighted_;
};

}  // namespace tailscope::ui
