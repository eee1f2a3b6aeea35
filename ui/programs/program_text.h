#pragma once

#include <string>
#include <vector>

#include "core/program/difference.h"
#include "ui/programs/code_box.h"

namespace tailscope::ui {

/// A read-only program, with its differences from another program highlighted.
class ProgramText : public CodeBox {
public:
    explicit ProgramText(const QString& name) : CodeBox(name) {}

    /// `matches` is empty, or has one for each node.
    void present(const std::string& source, std::vector<NodeMatch> matches = {});

protected:
    [[nodiscard]] std::vector<TextMark> extraMarks() const override;
    [[nodiscard]] std::optional<NodeId> defaultNode() const override;

private:
    std::vector<NodeMatch> matches_;
};

}  // namespace tailscope::ui
