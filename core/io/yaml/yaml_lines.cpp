#include "core/io/yaml/yaml_lines.h"

#include <algorithm>

#include "core/io/lines.h"

namespace tailscope {

YamlLines::YamlLines(std::string_view text) {
    LineReader reader(text);
    while (const auto line = reader.next()) {
        const auto start = static_cast<std::size_t>(line->data() - text.data());
        const bool endsInTwo = text.substr(start + line->size()).starts_with("\r\n");
        lines_.push_back(text.substr(start, line->size() + (endsInTwo ? 2 : 1)));
    }
    removed_.resize(lines_.size());
}

std::string_view YamlLines::at(std::size_t line) const {
    if (line == 0 || line > count()) return {};
    return lines_[line - 1].substr(0, lines_[line - 1].find_first_of("\r\n"));
}

std::size_t YamlLines::indentOf(std::size_t line) const {
    return std::min(at(line).find_first_not_of(' '), at(line).size());
}

bool YamlLines::isBlank(std::size_t line) const {
    return at(line).find_first_not_of(" \t") == std::string_view::npos;
}

bool YamlLines::isComment(std::size_t line) const {
    return at(line).substr(indentOf(line)).starts_with('#');
}

std::size_t YamlLines::dashOf(std::size_t line) const {
    if (at(line).substr(indentOf(line)).starts_with('-') || line == 0) return line;
    std::size_t above = line - 1;
    while (above > 0 && (isBlank(above) || isComment(above))) --above;
    return at(above).substr(indentOf(above)).starts_with('-') ? above : line;
}

std::size_t YamlLines::endOf(std::size_t line, std::size_t column) const {
    std::size_t last = line;
    for (++line; line <= count(); ++line) {
        if (isBlank(line)) continue;
        if (indentOf(line) > column) {
            last = line;
        } else if (!isComment(line)) {
            break;
        }
    }
    return last;
}

std::size_t YamlLines::endOfItem(std::size_t line) const {
    return endOf(line, indentOf(dashOf(line)));
}

std::string YamlLines::copy(std::size_t first, std::size_t last, std::size_t indent) const {
    std::string text;
    for (std::size_t line = first; line <= last; ++line) {
        if (!isBlank(line))
            text.append(indent, ' ')
                .append(at(line).substr(std::min(indentOf(line), indentOf(first))));
        text += '\n';
    }
    return text;
}

void YamlLines::remove(std::size_t first, std::size_t last) {
    for (std::size_t line = std::max<std::size_t>(first, 1); line <= std::min(last, count());
         ++line)
        removed_[line - 1] = true;
}

void YamlLines::insertAfter(std::size_t line, std::string_view text) {
    inserted_[std::min(line, count())] += text;
}

std::string YamlLines::edited() const {
    std::string text;
    std::string_view lineEnd = "\n";
    auto insertion = inserted_.begin();
    bool isOpenEnded = false;
    for (std::size_t line = 0; line <= count(); ++line) {
        if (line > 0) {
            const std::string_view own = lines_[line - 1].substr(at(line).size());
            isOpenEnded = own.empty();
            if (!isOpenEnded) lineEnd = own;
            if (!removed_[line - 1]) text.append(at(line)).append(lineEnd);
        }
        if (insertion == inserted_.end() || insertion->first != line) continue;
        LineReader added(insertion->second);
        while (const auto each = added.next()) text.append(*each).append(lineEnd);
        ++insertion;
    }
    if (isOpenEnded && text.ends_with(lineEnd)) text.resize(text.size() - lineEnd.size());
    return text;
}

}  // namespace tailscope
