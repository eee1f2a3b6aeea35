#pragma once

#include <optional>
#include <vector>

#include "core/program/reader.h"
#include "ui/programs/text_box.h"

class QSyntaxHighlighter;

namespace tailscope::ui {

/// Coloured Lispress. It marks its error if it does not parse, and else the selected node.
class CodeBox : public TextBox {
    Q_OBJECT

public:
    explicit CodeBox(const QString& name);

    /// Indented to the box's width if it parses, and kept so until the user edits it.
    void setSource(const std::string& source);

    /// What the text reads as, with its spans in that text. One of the two is absent.
    [[nodiscard]] const std::optional<Program>& program() const { return program_; }
    [[nodiscard]] const std::optional<ProgramError>& error() const { return error_; }

    /// Indents it afresh, as one step that can be undone.
    void indent();

    /// Without `selected`.
    void select(std::optional<NodeId> node);

Q_SIGNALS:
    /// By the user.
    void selected(std::optional<tailscope::NodeId> node);
    void edited();

protected:
    /// Marks besides the selection's, for a text that parses.
    [[nodiscard]] virtual std::vector<TextMark> groundMarks() const { return {}; }

    /// The node to scroll to while none is selected.
    [[nodiscard]] virtual std::optional<NodeId> firstInterest() const { return {}; }

    void restyle() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] std::string indented(const Program& program) const;
    void replaceText(const std::string& text);
    void revealInterest();
    void read();
    void mark();

    QSyntaxHighlighter* highlighter_;
    std::optional<Program> program_;
    std::optional<ProgramError> error_;
    std::optional<NodeId> selection_;
    std::string read_;  ///< The text that those come from.
    bool untouched_ = false;
};

}  // namespace tailscope::ui
