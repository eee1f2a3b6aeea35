#pragma once

#include <QWidget>
#include <optional>
#include <string>

#include "core/program/program.h"

class QLabel;
class QPushButton;

namespace tailscope::ui {

class CodeBox;
class GraphView;

/// A box to paste or edit a program, beside its graph. The last good graph stays while the text
/// is broken.
class ProgramEditor : public QWidget {
    Q_OBJECT

public:
    explicit ProgramEditor(QWidget* parent = nullptr);

    /// Shown indented, if it parses. Does not emit `changed`.
    void setText(const std::string& text);

    /// On one line: the text that was set, if the graph is still the same. Absent when it does not
    /// parse.
    [[nodiscard]] std::optional<std::string> program() const;

    [[nodiscard]] GraphView* graph() const { return graph_; }

    /// In both the graph and the text.
    void select(NodeId node);

Q_SIGNALS:
    /// By the user.
    void changed();

private:
    void draw();

    CodeBox* code_;
    GraphView* graph_;
    QLabel* status_;
    QLabel* error_;
    QPushButton* indent_;
    std::string original_;
    std::optional<Program> drawn_;
};

}  // namespace tailscope::ui
