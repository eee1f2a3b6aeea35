#include "core/formats/json_view.h"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/lines.h"

namespace tailscope {
namespace {

constexpr std::string_view spaces = " \t\r\n";

}  // namespace

std::size_t lengthOfJsonValue(std::string_view text) {
    if (text.substr(0, 1).find_first_of("{[\"") != 0) {
        return std::min(text.find_first_of(",:]} \t\r\n", 1), text.size());
    }
    std::size_t depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '"') {
            inString = !inString;
        } else if (inString) {
            at += byte == '\\' ? 1 : 0;
        } else if (byte == '{' || byte == '[') {
            ++depth;
        } else if (byte == '}' || byte == ']') {
            --depth;
        }
        if (!inString && depth == 0) return at + 1;
    }
    return text.size();
}

JsonView::JsonView(std::string_view text) {
    const std::size_t start = text.find_first_not_of(spaces);
    if (start == std::string_view::npos || text[start] == ']' || text[start] == '}') return;
    rest_ = text.substr(start);
}

std::string_view JsonView::raw() const {
    return rest_.substr(0, lengthOfJsonValue(rest_));
}

// Within an object, keys and values follow each other as an array's items do.
JsonView JsonView::next() const {
    const JsonView after(rest_.substr(lengthOfJsonValue(rest_)));
    const bool isMark = after.rest_.starts_with(',') || after.rest_.starts_with(':');
    return isMark ? JsonView(after.rest_.substr(1)) : after;
}

JsonView JsonView::first() const {
    if (isArray()) return JsonView(rest_.substr(1));
    return isObject() ? JsonView(rest_.substr(1)).next() : JsonView();
}

JsonView JsonView::operator[](std::string_view key) const {
    if (!isObject()) return JsonView();
    for (JsonView name(rest_.substr(1)); name.isString(); name = name.next().next()) {
        const std::string_view quoted = name.raw();
        if (quoted.size() == key.size() + 2 && quoted.substr(1, key.size()) == key) {
            return name.next();
        }
    }
    return JsonView();
}

std::string JsonView::text() const {
    if (isNull()) return {};
    const std::string_view value = raw();
    if (value.find_first_of("-0123456789") == 0) return std::string(value);
    if (!isString()) refuse("a string");
    if (value.find('\\') != std::string_view::npos) return parseJson(value).get<std::string>();
    return std::string(value.substr(1, value.size() - 2));
}

std::vector<JsonView> JsonView::items() const {
    if (!isArray() && !isNull()) refuse("a list");
    std::vector<JsonView> items;
    for (JsonView item = first(); item.start() != nullptr; item = item.next()) {
        items.push_back(item);
    }
    return items;
}

std::vector<std::pair<std::string, JsonView>> JsonView::members() const {
    if (isNull()) return {};
    if (!isObject()) refuse("an object");
    std::vector<std::pair<std::string, JsonView>> members;
    for (JsonView name(rest_.substr(1)); name.isString(); name = name.next().next()) {
        members.emplace_back(name.text(), name.next());
    }
    return members;
}

std::string JsonView::extraBeyond(std::initializer_list<std::string_view> taken) const {
    Json extra;
    for (const auto& [key, value] : members()) {
        if (std::ranges::count(taken, key) > 0 || value.isNull()) continue;
        checkRowSize(value.raw().size());
        Json parsed = parseJson(value.raw());
        if (!parsed.empty() && value.raw() != R"("")") extra[key] = std::move(parsed);
    }
    return extra.is_null() ? "" : extra.dump();
}

void JsonView::refuse(std::string_view expected) const {
    throw BadRow("there is " + (rest_.empty() ? "nothing" : shown(raw())) + " where " +
                 std::string(expected) + " belongs. Correct it, or export the file again.");
}

JsonFile::JsonFile(const TextFile& file, Collector& rows, bool several) : file_(file), rows_(rows) {
    checkJson(file, several);
    rows.expect(file, 10);
    moveTo(root());
}

void JsonFile::moveTo(JsonView value) {
    if (value.start() == nullptr) return;
    const std::string_view text = file_.text;
    const auto offset = static_cast<std::size_t>(value.start() - text.data());
    if (offset >= offset_) {
        line_ += countLineEnds(Span{offset_, offset}.of(text));
    } else {
        line_ -= countLineEnds(Span{offset, offset_}.of(text));
    }
    offset_ = offset;
    rows_.moveTo(file_, line_);
}

void JsonFile::forEach(JsonView list, const std::function<void(JsonView)>& read) {
    moveTo(list);
    if (!list.isArray() && !list.isNull()) list.refuse("a list");
    std::int64_t number = 1;
    for (JsonView item = list.first(); item.start() != nullptr; item = item.next(), ++number) {
        const std::size_t lineBefore = line_;
        moveTo(item);
        const bool sharesLine = number > 1 && line_ == lineBefore;
        try {
            read(item);
        } catch (const BadRow& problem) {
            if (!sharesLine) throw;
            throw BadRow("in item " + withCommas(number) + ", " + problem.what());
        }
    }
}

}  // namespace tailscope
