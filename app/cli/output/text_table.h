#pragma once

#include <string>
#include <vector>

namespace tailscope::cli {

/// Columns lined up for a terminal. A title that ends in > puts its column to the right.
class TextTable {
public:
    explicit TextTable(std::vector<std::string> titles);

    /// Control characters in a cell become spaces, so that users' text cannot drive the terminal.
    void add(std::vector<std::string> cells);

    [[nodiscard]] bool empty() const { return rows_.size() == 1; }
    [[nodiscard]] std::string text() const;

private:
    std::vector<bool> toTheRight_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace tailscope::cli
