#include "core/data/dataset.h"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/program/reader.h"

namespace tailscope {

DatasetRef DatasetRef::parse(std::string_view text) {
    const std::size_t mark = text.rfind('@');
    DatasetRef ref{.name = std::string(text.substr(0, mark))};
    if (mark == std::string_view::npos) return ref;
    const char* end = text.data() + text.size();
    const auto parsed = std::from_chars(text.data() + mark + 1, end, ref.version);
    if (parsed.ptr != end || ref.version < 1) {
        throw InputError(
            fmt::format("'{}' names no version. Write {} for the latest, or {}@1 for the first.",
                        text, ref.name, ref.name));
    }
    return ref;
}

std::string DatasetRef::toString() const {
    return version == 0 ? name : fmt::format("{}@{}", name, version);
}

Rows Dataset::rowsOf(Split split) const {
    Rows rows;
    for (std::size_t row = 0; row < examples.size(); ++row) {
        const Example& example = examples[row];
        if (example.split == split && example.segment != Segment::Original) rows.push_back(row);
    }
    return rows;
}

Rows Dataset::labelledRowsOf(Split split) const {
    Rows rows = rowsOf(split);
    std::erase_if(rows, [this](std::size_t row) { return !examples[row].isLabelled(); });
    return rows;
}

bool Dataset::hasSlots() const {
    return std::ranges::any_of(examples, [](const Example& row) { return !row.slots.empty(); });
}

bool Dataset::hasSegments() const {
    return std::ranges::any_of(examples,
                               [](const Example& row) { return row.segment != Segment::None; });
}

bool Dataset::hasPrograms() const {
    return std::ranges::any_of(examples, [](const Example& row) { return !row.program.empty(); });
}

std::vector<std::string> Dataset::intents() const {
    std::set<std::string> labels;
    for (const Example& example : examples) {
        if (!example.intent.empty()) labels.insert(example.intent);
    }
    return {labels.begin(), labels.end()};
}

std::vector<std::string> Dataset::slotTypes() const {
    std::set<std::string> labels;
    for (const Example& example : examples) {
        for (const Slot& slot : example.slots) labels.insert(slot.label);
    }
    return {labels.begin(), labels.end()};
}

std::vector<std::string> Dataset::functions() const {
    std::set<std::string> labels;
    std::unordered_set<std::string_view> seen{""};
    for (const Example& example : examples) {
        if (!seen.insert(example.program).second) continue;
        for (std::string& function : functionsIn(example.program))
            labels.insert(std::move(function));
    }
    return {labels.begin(), labels.end()};
}

void assignIds(std::vector<Example>& examples) {
    std::unordered_set<std::string_view> taken;
    taken.reserve(examples.size());
    for (const Example& example : examples) {
        if (!example.id.empty() && !taken.insert(example.id).second) {
            throw InputError(fmt::format(
                "Two rows have the id '{}'. Give each its own, or leave the ids out.", example.id));
        }
    }
    std::unordered_map<std::uint64_t, int> occurrences;
    for (Example& example : examples) {
        if (!example.id.empty()) continue;
        const std::uint64_t hash = stableHash(example.text, static_cast<int>(example.split));
        int& occurrence = occurrences[hash];
        do {
            example.id = fmt::format("x{:012x}", Random::mix(hash + occurrence++) >> 16);
        } while (!taken.insert(example.id).second);
    }
}

void SourceLines::add(const Example& example) {
    texts = stableHash(example.text, texts);
    ++rows;
}

InputError errorAt(const Dataset& dataset, std::size_t row, const std::string& problem) {
    for (const SourceLines& lines : dataset.traits.lines) {
        if (row < lines.row || row >= lines.row + lines.rows) continue;
        SourceLines now{lines.file, lines.line, lines.row};
        while (now.rows < lines.rows && now.row + now.rows < dataset.examples.size())
            now.add(dataset.examples[now.row + now.rows]);
        if (now == lines) return {lines.file, lines.line + row - lines.row, problem};
    }
    return InputError(fmt::format("{}, row {} (id {}): {}", dataset.ref.toString(), row + 1,
                                  dataset.examples[row].id, problem));
}

std::string contentHash(const Dataset& dataset) {
    Sha256 digest;
    std::string record;
    const auto add = [&record](std::string_view field) {
        record.append(std::to_string(field.size())).append(":").append(field);
    };
    add(dataset.traits.outOfScope);
    add(dataset.traits.shuffled ? "shuffled" : "");
    for (const Example& example : dataset.examples) {
        for (const std::string* field :
             {&example.id, &example.text, &example.intent, &example.program}) {
            add(*field);
        }
        add(nameOf(example.split));
        add(nameOf(example.segment));
        add(std::to_string(example.count));
        for (const Slot& slot : example.slots) {
            add(slot.label);
            add(std::to_string(slot.span.begin));
            add(std::to_string(slot.span.end));
        }
        record += '/';
        for (const Turn& turn : example.context) {
            add(turn.speaker);
            add(turn.text);
        }
        digest.add(record += '\n');
        record.clear();
    }
    return digest.finish();
}

std::vector<Utterance> groupByUtterance(const Dataset& dataset, const Rows& rows) {
    std::vector<Utterance> utterances;
    utterances.reserve(rows.size());  // The keys below point into it.
    std::unordered_map<std::string_view, std::size_t> positions;
    positions.reserve(rows.size());
    for (const std::size_t row : rows) {
        utterances.push_back({.text = normalise(dataset.examples[row].text)});
        const auto [entry, isNew] =
            positions.emplace(utterances.back().text, utterances.size() - 1);
        if (!isNew) utterances.pop_back();
        utterances[entry->second].rows.push_back(row);
        utterances[entry->second].count += dataset.examples[row].count;
    }
    return utterances;
}

}  // namespace tailscope
