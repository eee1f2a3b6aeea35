#include "core/data/slice.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/program/reader.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

using Cells = std::vector<std::pair<std::string, std::string>>;

void flatten(const Json& value, const std::string& name, Cells& cells) {
    if (value.is_object()) {
        for (const auto& [key, member] : value.items())
            flatten(member, name.empty() ? key : name + '.' + key, cells);
    } else if (!name.empty() && !value.is_array() && !value.is_null()) {
        cells.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
    }
}

/// The folded words, each between spaces.
std::string spacedWords(std::string_view text) {
    std::string words = " ";
    for (const Span span : splitWords(text)) words.append(foldWord(span.of(text))).append(" ");
    return words;
}

int wordCount(const std::string& name, const std::string& value) {
    int count = -1;
    const char* end = value.data() + value.size();
    if (std::from_chars(value.data(), end, count).ptr != end || count < 0) {
        throw InputError(fmt::format("{} is '{}'. Write a whole number of words.", name, value));
    }
    return count;
}

void requireOneOf(const std::string& kind, const std::string& word,
                  const std::vector<std::string>& choices) {
    if (word.empty() || std::ranges::count(choices, word) > 0) return;
    throw InputError(choices.empty() ? fmt::format("This data has no {} to slice by.", kind)
                                     : unknownChoice(kind, word, choices));
}

}  // namespace

Cells cellsOf(const Example& row) {
    Cells cells;
    if (!row.extra.empty()) flatten(tryReadJson(row.extra), {}, cells);
    return cells;
}

std::string cellOf(const Example& row, const std::string& column) {
    for (const auto& [name, value] : cellsOf(row)) {
        if (normalise(name) == column) return value;
    }
    return {};
}

std::vector<std::string> conditionNames() {
    return {"text",    "label",  "slot-type", "min-words", "max-words",
            "segment", "column", "phrase",    "ids"};
}

void setCondition(Slice& slice, const std::string& name, const std::string& value) {
    if (name == "text") {
        slice.text = value;
    } else if (name == "phrase") {
        slice.phrase = value;
    } else if (name == "ids") {
        slice.ids.clear();
        for (const auto id : std::views::split(value, ','))
            slice.ids.emplace_back(trimmed({id.begin(), id.end()}));
        sortUnique(slice.ids);
    } else if (name == "label") {
        slice.label = value;
    } else if (name == "slot-type") {
        slice.slotType = value;
    } else if (name == "min-words" || name == "max-words") {
        (name == "min-words" ? slice.minWords : slice.maxWords) = wordCount(name, value);
    } else if (name == "segment") {
        requireOneOf("segment", value, {"head", "body", "tail"});
        slice.segment = parseSegment(value).value_or(Segment::None);
    } else if (const std::size_t equals = value.find('='); name == "column" &&
                                                           equals != std::string::npos &&
                                                           !trimmed(value).starts_with('=')) {
        slice.column = trimmed(value.substr(0, equals));
        slice.value = trimmed(value.substr(equals + 1));
    } else {
        throw InputError(
            name == "column"
                ? fmt::format("The column is '{}'. Write NAME=VALUE, as in channel=web.", value)
                : unknownChoice("condition", name, conditionNames()));
    }
}

void validate(const Slice& slice, const Dataset& dataset) {
    if (trimmed(slice.name).empty() ||
        firstInvalidUtf8(slice.name + slice.text + slice.value + slice.phrase)) {
        throw InputError("Give the slice a name, and write it and its conditions in UTF-8.");
    }
    if (!slice.text.empty() && normalise(slice.text).empty())
        throw InputError("The slice's text is blank, and every row would match it.");
    if (!slice.phrase.empty() && splitWords(slice.phrase).empty())
        throw InputError("The slice's phrase has no word in it.");
    if (!slice.ids.empty() && std::ranges::none_of(dataset.examples, inSlice({.ids = slice.ids})))
        throw InputError("No row has any of the slice's ids.");
    if (slice == Slice{slice.name}) {
        throw InputError(fmt::format("The slice {} has no condition. Give it {}.", slice.name,
                                     listed(conditionNames(), "or")));
    }
    if (slice.maxWords && slice.minWords > slice.maxWords) {
        throw InputError(fmt::format("No utterance has at least {} words and at most {}.",
                                     *slice.minWords, *slice.maxWords));
    }
    if (!slice.label.empty()) {
        std::vector<std::string> labels = dataset.intents();
        std::ranges::move(dataset.functions(), std::back_inserter(labels));
        requireOneOf("label", slice.label, labels);
    }
    requireOneOf("slot type", slice.slotType, dataset.slotTypes());
    if (slice.column.empty()) return;
    std::vector<std::string> columns;
    for (const auto& [name, values] : columnsOf(dataset)) columns.push_back(normalise(name));
    requireOneOf("extra column", normalise(slice.column), columns);
}

std::string describe(const Slice& slice) {
    std::vector<std::string> parts;
    if (!slice.text.empty()) parts.push_back("has “" + slice.text + "”");
    if (!slice.phrase.empty()) parts.push_back("says “" + slice.phrase + "”");
    if (!slice.ids.empty())
        parts.push_back("one of " + counted(std::ssize(slice.ids), "chosen row"));
    if (!slice.label.empty()) parts.push_back("labelled " + slice.label);
    if (!slice.slotType.empty()) parts.push_back("has the slot " + slice.slotType);
    if (slice.minWords) parts.push_back("at least " + counted(*slice.minWords, "word"));
    if (slice.maxWords) parts.push_back("at most " + counted(*slice.maxWords, "word"));
    if (!slice.column.empty()) parts.push_back(slice.column + " is “" + slice.value + "”");
    if (slice.segment != Segment::None)
        parts.push_back("in the " + std::string(nameOf(slice.segment)));
    return joined(parts, ", ");
}

std::function<bool(const Example&)> inSlice(const Slice& slice) {
    return [slice, text = normalise(slice.text), column = normalise(slice.column),
            value = normalise(slice.value),
            phrase = spacedWords(slice.phrase)](const Example& row) {
        if (!slice.ids.empty() && !std::ranges::binary_search(slice.ids, row.id)) return false;
        if (row.segment == Segment::Original ||
            (slice.segment != Segment::None && row.segment != slice.segment))
            return false;
        if (!slice.label.empty() && row.intent != slice.label &&
            !hasFunction(row.program, slice.label))
            return false;
        if (!slice.slotType.empty() &&
            std::ranges::count(row.slots, slice.slotType, &Slot::label) == 0)
            return false;
        if (slice.minWords || slice.maxWords) {
            const auto words = std::ssize(splitWords(row.text));
            if (words < slice.minWords.value_or(0) || words > slice.maxWords.value_or(INT32_MAX))
                return false;
        }
        return (text.empty() || normalise(row.text).find(text) != std::string::npos) &&
               (slice.phrase.empty() || spacedWords(row.text).find(phrase) != std::string::npos) &&
               (column.empty() || normalise(cellOf(row, column)) == value);
    };
}

std::map<std::string, std::vector<std::string>> columnsOf(const Dataset& dataset) {
    constexpr std::size_t maxValues = 50;
    constexpr std::size_t maxCounted = 1000;
    std::map<std::string, std::map<std::string, std::int64_t>> counts;
    for (const Example& row : dataset.examples) {
        for (const auto& [name, value] : cellsOf(row)) {
            auto& values = counts[name];
            if (values.size() < maxCounted || values.contains(value)) ++values[value];
        }
    }
    std::map<std::string, std::vector<std::string>> columns;
    for (const auto& [name, ofValue] : counts) {
        std::vector<std::string>& values = columns[name];
        std::ranges::copy(std::views::keys(ofValue), std::back_inserter(values));
        std::ranges::stable_sort(values, std::greater(), [&ofValue](const std::string& value) {
            return ofValue.at(value);
        });
        values.resize(std::min(values.size(), maxValues));
    }
    return columns;
}

}  // namespace tailscope
