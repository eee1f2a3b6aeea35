#include "core/io/json/json_path.h"

#include <cctype>
#include <charconv>
#include <ranges>
#include <string>

#include <nlohmann/json.hpp>

namespace tailscope {
namespace {

const Json nowhere;

std::string inSnakeCase(std::string_view key) {
    std::string snake;
    for (const unsigned char byte : key) {
        if (std::isupper(byte) != 0) snake += '_';
        snake += static_cast<char>(std::tolower(byte));
    }
    return snake;
}

const Json& stepInto(const Json& value, std::string_view step) {
    if (value.is_array()) {
        std::size_t place = value.size();
        const auto parsed = std::from_chars(step.begin(), step.end(), place);
        return parsed.ptr == step.end() && place < value.size() ? value[place] : nowhere;
    }
    auto found = value.find(step);
    if (found == value.end() && value.is_object()) found = value.find(inSnakeCase(step));
    return found == value.end() ? nowhere : *found;
}

}  // namespace

const Json& valueAt(const Json& root, std::string_view path) {
    const Json* value = &root;
    for (const auto step : std::views::split(path, '.'))
        value = &stepInto(*value, {step.begin(), step.end()});
    return *value;
}

const Json& firstValueAt(const Json& root, std::string_view paths) {
    for (const auto path : std::views::split(paths, ' ')) {
        if (const Json& value = valueAt(root, {path.begin(), path.end()}); !value.is_null())
            return value;
    }
    return nowhere;
}

}  // namespace tailscope
