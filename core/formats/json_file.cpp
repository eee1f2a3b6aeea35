#include "core/formats/json_file.h"

#include <algorithm>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"

namespace tailscope {

JsonFile::JsonFile(const TextFile& file, Collector& rows, JsonScope scope)
    : JsonDocument(file, scope), file_(file), rows_(rows), lines_(file.text) {
    rows.expect(file, 10);
    moveTo(root());
}

void JsonFile::moveTo(JsonView value) {
    if (value.exists()) rows_.moveTo(file_, line_ = lines_.lineOf(value.raw()));
}

void JsonFile::forEach(JsonView list, const std::function<void(JsonView)>& read) {
    moveTo(list);
    std::int64_t number = 0;
    for (const JsonView item : list.items()) {
        const std::size_t lineBefore = line_;
        moveTo(item);
        const bool sharesLine = ++number > 1 && line_ == lineBefore;
        try {
            read(item);
        } catch (const BadRow& problem) {
            if (!sharesLine) throw;
            throw BadRow("in item " + withCommas(number) + ", " + problem.what());
        }
    }
}

Json parseRow(JsonView value) {
    checkRowSize(value.raw().size());
    return parseJson(value.raw());
}

std::string extraBeyond(JsonView object, std::initializer_list<std::string_view> taken) {
    Json extra;
    for (const auto& [key, value] : object.members()) {
        if (std::ranges::count(taken, key) > 0 || value.isNull()) continue;
        Json parsed = parseRow(value);
        if (!parsed.empty() && value.raw() != R"("")") extra[key] = std::move(parsed);
    }
    return extra.is_null() ? "" : extra.dump();
}

}  // namespace tailscope
