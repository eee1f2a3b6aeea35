#include "core/io/yaml/yaml_text.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/io/json/json_text.h"
#include "core/io/lines.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

bool needsEscape(char32_t letter) {
    return breaksLine(letter) || (letter >= 0x7f && letter < 0xa0) || letter == 0xfeff ||
           letter == 0xfffe || letter == 0xffff;
}

bool canBeBare(std::string_view text) {
    constexpr std::array<std::string_view, 9> words{"y",   "n",    "yes",   "no",  "on",
                                                    "off", "true", "false", "null"};
    const auto isLetter = [](unsigned char byte) {
        return byte >= 0x80 || byte == '_' || std::isalpha(byte) != 0;
    };
    const auto isHarmless = [&isLetter](char byte) {
        return isLetter(byte) ||
               std::string_view("0123456789 /.+-'?!()").find(byte) != std::string_view::npos;
    };
    return fitsYamlLine(text) && isLetter(text[0]) && std::ranges::all_of(text, isHarmless) &&
           (text.size() > 5 || std::ranges::count(words, foldCase(text)) == 0);
}

bool fitsBlock(std::string_view text) {
    if (!text.ends_with('\n') || text.find('\r') != std::string_view::npos) return false;
    LineReader lines(text);
    while (const auto line = lines.next()) {
        if (!fitsYamlLine(*line)) return false;
    }
    return true;
}

/// Appends the text that follows a key's colon or a dash.
void appendValue(std::string& yaml, const Json& value, std::size_t column) {
    const auto* text = value.get_ptr<const std::string*>();
    if (text != nullptr && fitsBlock(*text)) {
        yaml += " |\n";
        LineReader lines(*text);
        while (const auto line = lines.next()) yaml.append(column + 2, ' ').append(*line) += '\n';
    } else if (!value.is_structured() || value.empty()) {
        yaml += fmt::format(" {}\n", text != nullptr ? yamlScalar(*text) : value.dump());
    } else if (value.is_array()) {
        yaml += '\n';
        for (const Json& item : value) appendYamlItem(yaml, item, column);
    } else {
        yaml += '\n';
        for (const auto& [key, member] : value.items())
            appendYamlMember(yaml.append(column + 2, ' '), key, member, column + 2);
    }
}

}  // namespace

bool fitsYamlLine(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        if (needsEscape(nextCodePoint(text, offset))) return false;
    }
    return !text.empty() && text.front() != ' ' && text.back() != ' ';
}

std::string yamlScalar(std::string_view text) {
    if (canBeBare(text)) return std::string(text);
    std::string quoted;
    appendJsonString(quoted, text, needsEscape);
    return quoted;
}

void appendYamlMember(std::string& yaml, std::string_view key, const Json& value,
                      std::size_t column) {
    appendValue(yaml.append(yamlScalar(key)) += ':', value, column);
}

void appendYamlItem(std::string& yaml, const Json& value, std::size_t indent) {
    yaml.append(indent, ' ') += '-';
    if (!value.is_object() || value.empty()) {
        appendValue(yaml, value, indent + (value.is_array() ? 2 : 0));
        return;
    }
    std::size_t spaces = 1;
    for (const auto& [key, member] : value.items()) {
        appendYamlMember(yaml.append(spaces, ' '), key, member, indent + 2);
        spaces = indent + 2;
    }
}

}  // namespace tailscope
