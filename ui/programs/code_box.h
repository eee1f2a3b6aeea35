#pragma once

#include <optional>
#include <vector>

#include "core/program/reader.h"
#include "ui/programs/text_box.h"

class QSyntaxHighlighter;

namespace tailscope::ui {

/// Lispress with syntax highlighting. Marks the parse error, if any, or the selected node.
class CodeBox : public TextBox {
    Q_OBJECT

public:
    explicit CodeBox(const QString& name);

    /// If the source parses, it is indented to fit the box, and again on each resize until edited.
    void setSource(const std::string& source);

    /// The result of parsing the current text, with spans into it. Exactly one of the two is set.
    [[nodiscard]] const std::optional<Program>& program() const { return program_; }
    [[nodiscard]] const std::optional<ProgramError>& error() const { return error_; }

    /// Reindents the text, as a single undo step.
    void indent();

    /// Does not emit `selected`.
    void select(std::optional<NodeId> node);

Q_SIGNALS:
    /// Both are emitted only for the user's actions.
    void selected(std::optional<tailscope::NodeId> node);
    void edited();

protected:
    /// Extra marks, in addition to the selection's. Called only when the text parses.
    [[nodiscard]] virtual std::vector<TextMark> extraMarks() const { return {}; }

    /// The node to scroll to while none is selected.
    [[nodiscard]] virtual std::optional<NodeId> defaultNode() const { return {}; }

    void restyle() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] std::string indented(const Program& program) const;
    void replaceText(const std::string& text);
    void scrollToNode();
    void read();
    void mark();

    QSyntaxHighlighter* highlighter_;
    std::optional<Program> program_;
    std::optional<ProgramError> error_;
    std::optional<NodeId> selection_;
    std::string read_;  ///< The text that `program_` or `error_` was parsed from.
    bool isUnedited_ = false;
};

}  // namespace tailscope::ui
