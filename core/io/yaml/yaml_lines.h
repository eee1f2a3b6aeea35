#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace tailscope {

/// The lines of a YAML text, numbered from 1, and edits to them. Edits do not change the numbers.
/// The text must outlive this object. A line that does not exist reads as empty.
class YamlLines {
public:
    explicit YamlLines(std::string_view text);

    [[nodiscard]] std::size_t count() const { return lines_.size(); }

    /// Without its line end.
    [[nodiscard]] std::string_view at(std::size_t line) const;
    [[nodiscard]] std::size_t indentOf(std::size_t line) const;
    [[nodiscard]] bool isBlank(std::size_t line) const;
    [[nodiscard]] bool isComment(std::size_t line) const;

    /// The line of the dash that starts the item whose content is on `line`.
    [[nodiscard]] std::size_t dashOf(std::size_t line) const;

    /// The last line of the node that starts on `line` and continues in lines indented beyond
    /// `column`.
    [[nodiscard]] std::size_t endOf(std::size_t line, std::size_t column) const;
    [[nodiscard]] std::size_t endOfItem(std::size_t line) const;

    /// Lines `first` to `last`, with LF, moved so that the first has `indent` spaces.
    [[nodiscard]] std::string copy(std::size_t first, std::size_t last, std::size_t indent) const;

    void remove(std::size_t first, std::size_t last);

    /// `text` is whole lines with LF, and gets the file's own line end.
    void insertAfter(std::size_t line, std::string_view text);

    [[nodiscard]] std::string edited() const;

private:
    std::vector<std::string_view> lines_;  ///< With their ends.
    std::vector<bool> removed_;
    std::map<std::size_t, std::string> inserted_;
};

}  // namespace tailscope
