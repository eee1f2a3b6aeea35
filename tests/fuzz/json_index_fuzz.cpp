// The index of any text can be walked, each scalar in it is valid JSON, and `parseJson` agrees with
// the index and with nlohmann's parser.

#include <cstdint>
#include <cstdlib>

#include <nlohmann/json.hpp>

#include "core/io/bad_row.h"
#include "core/io/json/json_text.h"
#include "core/io/json/json_view.h"

namespace {

using namespace tailscope;

void walk(JsonView value) {
    if (value.isArray()) {
        for (const JsonView item : value.items()) walk(item);
    } else if (value.isObject()) {
        for (const auto& [key, member] : value.members()) walk(member);
    } else if (value.exists() && !Json::accept(value.raw())) {
        std::abort();
    }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    for (const JsonScope scope : {JsonScope::AllValues, JsonScope::Outline}) {
        const JsonDocument document(text, scope);
        for (const JsonView root : document.roots()) walk(root);
    }
    Json value;
    try {
        value = parseJson(text);
    } catch (const BadRow&) {
        return 0;
    }
    JsonDocument(text, JsonScope::OneValue).check();
    if (value.dump() != Json::parse(text).dump()) std::abort();
    return 0;
}
