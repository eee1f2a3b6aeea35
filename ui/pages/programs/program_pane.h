#pragma once

#include <QFrame>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/program/difference.h"
#include "ui/graph/graph_view.h"
#include "ui/widgets/parts.h"

class QSplitter;

namespace tailscope::ui {

class ProgramText;

/// In the order of the toolbar's choices.
enum class ProgramForm : std::uint8_t { Both, Graph, Text };

/// One program as a graph and as text, which share their selection.
class ProgramPane : public QFrame {
    Q_OBJECT

public:
    /// `side` is "Gold" or "Predicted".
    explicit ProgramPane(const QString& side);

    /// A program that does not parse is shown as its text and its error.
    void present(const QString& title, const std::string& source, std::vector<NodeMatch> matches);

    /// With `isAlone`, the pane has the full width, and puts its text beside the graph.
    void arrange(ProgramForm form, bool isAlone);

    /// Does not emit `selected`.
    void select(std::optional<NodeId> node);

    [[nodiscard]] GraphView* graph() const { return graph_; }
    [[nodiscard]] QSplitter* splitter() const { return splitter_; }

Q_SIGNALS:
    /// Emitted only when the user changes the selection.
    void selected(std::optional<tailscope::NodeId> node);
    void editWanted(const std::string& source);

private:
    QLabel* title_ = shortLabel({}, "strong");
    QLabel* error_ = paragraph({}, "error");
    QSplitter* splitter_;
    GraphView* graph_ = new GraphView;
    ProgramText* text_;
    std::string source_;
};

}  // namespace tailscope::ui
