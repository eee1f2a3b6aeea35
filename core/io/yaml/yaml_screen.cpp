#include "core/io/yaml/yaml_screen.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/io/limits.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

/// The parser holds all that is between a pair of brackets at once, at 400 bytes a value.
constexpr std::size_t inlineValues = 1'000'000;

/// Counts the brackets and commas of one line that are YAML's own.
struct BracketCount {
    std::size_t depth = 0;
    std::size_t values = 0;

    void add(std::string_view line) {
        bool startsValue = true;
        for (std::size_t at = 0; at < line.size() && depth <= limits::nesting; ++at) {
            const char byte = line[at];
            if (byte == ' ' || byte == '\t') continue;
            if (byte == '#' && (at == 0 || line[at - 1] == ' ')) return;
            if (startsValue && (byte == '&' || byte == '!')) {
                at = std::min(line.find(' ', at), line.size());
                continue;
            }
            if (startsValue && (byte == '"' || byte == '\'')) {
                for (++at; at < line.size() && line[at] != byte; ++at) {
                    if (byte == '"' && line[at] == '\\') ++at;
                }
            } else if ((byte == '[' || byte == '{') && (startsValue || depth > 0)) {
                values = depth == 0 ? 0 : values;
                ++depth;
            } else if ((byte == ']' || byte == '}') && depth > 0) {
                --depth;
            } else if (byte == ',' && depth > 0) {
                ++values;
            }
            startsValue =
                std::string_view(depth > 0 ? ":,[{" : ":-?").find(byte) != std::string_view::npos;
        }
    }
};

bool opensBlockText(std::string_view line) {
    line = line.substr(0, line.find(" #"));
    const std::size_t last = line.find_last_not_of(" \t+-123456789");
    return last != std::string_view::npos && (line[last] == '|' || line[last] == '>') &&
           (last == 0 || line[last - 1] == ' ');
}

}  // namespace

std::string yamlTooDeep() {
    return fmt::format("the YAML is nested more than {} deep, which is the limit.",
                       limits::nesting);
}

std::string screenYaml(const TextFile& file) {
    std::string text;
    text.reserve(file.text.size() + 2);
    BracketCount brackets;
    std::size_t blockIndent = std::string_view::npos;
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        const auto refuse = [&](const std::string& problem) {
            throw InputError(file.path, lines.number(), problem);
        };
        // The parser would take this one for the end of the file.
        if (line->find('\x04') != std::string_view::npos)
            refuse("there is a control character (U+0004), which YAML does not allow. Remove it.");
        text.append(*line).append(1, '\n');
        const std::size_t indent = line->find_first_not_of(' ');
        if (indent == std::string_view::npos || indent > blockIndent) continue;
        brackets.add(*line);
        if (brackets.depth > limits::nesting) refuse(yamlTooDeep());
        if (brackets.values > inlineValues) {
            refuse(
                fmt::format("a pair of brackets holds more than {} values, which is the limit. "
                            "Write them as a list with dashes.",
                            withCommas(inlineValues)));
        }
        const bool opens = brackets.depth == 0 && (*line)[indent] != '#' && opensBlockText(*line);
        blockIndent = opens ? indent : std::string_view::npos;
    }
    // After a last line end, the parser would not notice a quote that is still open.
    return std::move(text) + '#';
}

}  // namespace tailscope
