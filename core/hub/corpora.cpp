#include "core/hub/corpora.h"

#include <map>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/formats/lines.h"
#include "core/formats/native.h"
#include "core/formats/smcalflow.h"

namespace tailscope {
namespace {

/// From "[IN:GET_EVENT concerts [SL:DATE_TIME next week ] ]"; absent for a nested tree.
std::optional<Example> flatExample(std::string_view tree) {
    Example example;
    bool inSlot = false;
    for (const Span& span : splitOnSpace(tree)) {
        const std::string_view token = span.of(tree);
        if (token.starts_with("[IN:")) {
            if (!example.intent.empty()) return std::nullopt;
            example.intent = token.substr(4);
        } else if (token.starts_with("[SL:")) {
            const std::size_t begin = example.text.empty() ? 0 : example.text.size() + 1;
            example.slots.push_back(
                {.label = std::string(token.substr(4)), .span = {begin, begin}});
            inSlot = true;
        } else if (token == "]") {
            inSlot = false;
        } else {
            example.text.append(example.text.empty() ? "" : " ").append(token);
            if (inSlot) example.slots.back().span.end = example.text.size();
        }
    }
    return example;
}

}  // namespace

void readFlatTopTrees(const TextFile& file, Collector& rows) {
    rows.expect(file);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        rows.moveTo(file, lines.number());
        auto example = flatExample(line->substr(line->rfind('\t') + 1));
        if (example && !example->intent.starts_with("UNSUPPORTED")) {
            rows.add({.example = std::move(*example)});
        }
    }
}

void readNumberedLabels(const TextFile& file, const std::vector<std::string>& names,
                        Collector& rows) {
    rows.expect(file);
    rows.moveTo(file, 1);
    for (const Json& row : Json::parse(file.text)) {
        rows.add({.example = {.text = row.at("text").get<std::string>(),
                              .intent = names.at(row.at("label").get<std::size_t>())}});
    }
}

void readTurnsByIndex(const std::vector<TextFile>& files, Collector& rows) {
    std::multimap<int, std::string_view> byIndex;
    for (const TextFile& file : files) {
        LineReader lines(file.text);
        while (const auto line = lines.next()) {
            byIndex.emplace(std::stoi(Json::parse(*line).at("idx").get<std::string>()), *line);
        }
    }
    TextFile sorted{.path = files.at(0).path.parent_path()};
    for (const auto& [index, line] : byIndex) sorted.text.append(line) += '\n';
    readJsonLines(sorted, rows, [](Json& row) {
        row.erase("idx");
        makeNativeRow(row);
    });
}

}  // namespace tailscope
