#include "core/formats/sniffer.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/io/lines.h"

namespace tailscope {
namespace {

bool isYamlLine(std::string_view line) {
    if (line.starts_with("- ") || line == "---") return true;
    const std::size_t end = line.find_first_not_of("abcdefghijklmnopqrstuvwxyz_");
    return end > 0 && end < line.size() && (line.substr(end) == ":" || line.substr(end, 2) == ": ");
}

}  // namespace

JsonView Sniffer::json() const {
    if (!json_) json_.emplace(file.text, JsonScope::Outline);
    return json_->root();
}

const std::optional<TableLayout>& Sniffer::table() const {
    if (!table_) table_.emplace(findTableLayout(file, anySeparator, options));
    return *table_;
}

void Sniffer::refuseMarkup() const {
    std::vector<std::string_view> lines;
    LineReader reader(std::string_view(file.text).substr(0, 1 << 16));
    while (const auto line = reader.next()) {
        const std::string_view content = trimmed(*line);
        if (!content.empty() && !content.starts_with('#')) lines.push_back(content);
    }
    if (lines.empty()) return;
    const std::string first = foldCase(lines[0]);
    if (lines.size() > 1 && (first.starts_with("//") || first.starts_with("```")) &&
        (lines[1] == "{" || lines[1] == "[" || lines[1].starts_with("[{"))) {
        throw InputError(file.path.string() +
                         " has a comment or a code fence above its JSON. Remove it.");
    }
    const bool isXml =
        first.starts_with("<?xml") || first.starts_with("<!doctype") || first.starts_with("<html");
    if (!isXml && 3 * std::ranges::count_if(lines, isYamlLine) < 2 * std::ssize(lines)) return;
    throw InputError(fmt::format(
        "{} looks like {}, which Tailscope does not read yet. Convert it to CSV or JSON Lines.",
        file.path.string(), isXml ? "XML or HTML" : "YAML or a Markdown list"));
}

}  // namespace tailscope
