#include "ui/programs/program_text.h"

#include <algorithm>
#include <utility>

#include "ui/graph/program_colours.h"

namespace tailscope::ui {

void ProgramText::present(const std::string& source, std::vector<NodeMatch> matches) {
    matches_ = std::move(matches);
    setSource(source);
}

std::vector<TextMark> ProgramText::extraMarks() const {
    std::vector<TextMark> marks;
    for (NodeId id = 0; id < std::min(matches_.size(), program()->size()); ++id) {
        if (!matches_[id].mistake) continue;
        const QColor ink = colourOf(*matches_[id].mistake);
        // Also underlined, so that it stays visible under the selection's tint.
        marks.push_back(
            underlined(program()->node(id).head, ink, QTextCharFormat::SingleUnderline));
        marks.back().format.setBackground(tint(ink, 0.28));
        marks.back().format.setForeground(colours().text);
    }
    return marks;
}

std::optional<NodeId> ProgramText::defaultNode() const {
    std::optional<NodeId> first;
    for (NodeId id = 0; id < std::min(matches_.size(), program()->size()); ++id) {
        if (!matches_[id].mistake) continue;
        if (!first || program()->node(id).head < program()->node(*first).head) first = id;
    }
    return first;
}

}  // namespace tailscope::ui
