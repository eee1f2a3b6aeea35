#include "core/data/vectors.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <map>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

/// "[1, 2]", "1,2" and "1 2" are one list.
Json listInText(std::string text) {
    std::ranges::replace_if(
        text,
        [](char each) { return std::string_view("[],;").find(each) != std::string_view::npos; },
        ' ');
    Json list = Json::array();
    for (const Span span : splitOnSpace(text)) {
        const std::string_view word = span.of(text);
        double number = 0;
        if (std::from_chars(word.begin(), word.end(), number).ptr != word.end()) return {};
        list.push_back(number);
    }
    return list;
}

}  // namespace

std::vector<float> vectorIn(std::string_view json) {
    Json list = tryReadJson(json);
    if (list.is_object()) {
        Json member;
        for (const auto& [name, value] : list.items()) {
            if (normalise(name) == "vector") member = std::move(value);
        }
        list = std::move(member);
    }
    if (list.is_string()) list = listInText(list.get<std::string>());
    if (!list.is_array()) return {};
    std::vector<float> numbers;
    for (const Json& each : list) {
        if (!each.is_number() || !std::isfinite(numbers.emplace_back(each.get<float>()))) return {};
    }
    return numbers;
}

bool hasVectors(const Dataset& dataset) {
    return !dataset.examples.empty() && !vectorIn(dataset.examples.front().extra).empty();
}

void checkVectors(const Dataset& dataset) {
    constexpr std::size_t longest = 16'384;
    std::vector<std::pair<std::size_t, std::size_t>> lengths;
    std::map<std::size_t, std::size_t> uses;
    std::size_t usual = 0;
    std::size_t mostUses = 0;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        if (!dataset.examples[row].isLabelled()) continue;
        const std::size_t length = vectorIn(dataset.examples[row].extra).size();
        lengths.emplace_back(row, length);
        if (length == 0 || ++uses[length] <= mostUses) continue;
        usual = length;
        ++mostUses;
    }
    if (usual > longest)
        throw InputError(fmt::format("The vectors have over {} numbers, which is the limit.",
                                     withCommas(longest)));
    for (const auto& [row, length] : lengths) {
        if (length == 0)
            throw errorAt(dataset, row,
                          "the row has no vector. Give it the field vector, a list of numbers.");
        if (length != usual)
            throw errorAt(dataset, row,
                          fmt::format("the vector has {}, and the others have {}.",
                                      counted(static_cast<std::int64_t>(length), "number"), usual));
    }
}

}  // namespace tailscope
