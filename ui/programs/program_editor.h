#pragma once

#include <QWidget>
#include <optional>
#include <string>

#include "core/program/program.h"
#include "ui/graph/graph_view.h"
#include "ui/programs/code_box.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// A text editor for a program, beside its graph. While the text does not parse, the last valid
/// graph stays visible.
class ProgramEditor : public QWidget {
    Q_OBJECT

public:
    ProgramEditor();

    /// Indents the text if it parses. Does not emit `changed`.
    void setText(const std::string& text);

    /// The edited program on one line, or the original text if the graph is unchanged. Absent if
    /// the text does not parse.
    [[nodiscard]] std::optional<std::string> program() const;

    [[nodiscard]] GraphView* graph() const { return graph_; }

    /// Selects the node in both the graph and the text.
    void select(NodeId node);

Q_SIGNALS:
    /// Emitted when the user edits the text.
    void changed();

private:
    void draw();

    CodeBox* code_ = new CodeBox("Program");
    GraphView* graph_ = new GraphView;
    QLabel* status_ = shortLabel({}, "small", "Program status");
    QLabel* error_ = paragraph({}, "error");
    QPushButton* indent_;
    std::string original_;
    std::optional<Program> drawn_;
};

}  // namespace tailscope::ui
