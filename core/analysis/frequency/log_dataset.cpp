#include "core/analysis/frequency/log_dataset.h"

#include <algorithm>
#include <fmt/format.h>
#include <tuple>

#include <nlohmann/json.hpp>

#include "core/analysis/frequency/segments.h"
#include "core/formats/logs/log.h"
#include "core/io/json/json_text.h"

namespace tailscope {
namespace {

constexpr std::string_view logMark = R"({"log":true})";
constexpr std::string_view trainingEnd = R"("for_training":true})";
constexpr std::string_view intentStart = R"({"logged_intent":)";

}  // namespace

Dataset logDataset(Log log, const Dataset& before, bool addsUp) {
    std::unordered_map<std::string, const Example*> earlier;
    for (const Example& row : before.examples) {
        std::string text = normalise(row.text);
        if (addsUp) {
            log.utterances[text].count += row.count;
            log.traffic += row.count;
        }
        earlier.emplace(std::move(text), &row);
    }
    Dataset dataset{.traits = before.traits};
    dataset.traits.extra = logMark;
    dataset.traits.frequencies = fmt::format(
        "A log, cut by its own counts. Its commonest utterance has a share (p_max) of {:.3g}.",
        log.largestShare());
    dataset.examples.reserve(log.utterances.size());
    const Split split = before.examples.empty() ? Split::Train : before.examples.front().split;
    // One at a time, so that the texts are not held twice.
    while (!log.utterances.empty()) {
        auto entry = log.utterances.extract(log.utterances.begin());
        LoggedUtterance& utterance = entry.mapped();
        const auto found = earlier.find(entry.key());
        Example& row = dataset.examples.emplace_back(
            found != earlier.end()
                ? *found->second
                : Example{.text = std::move(utterance.spelling.empty() ? entry.key()
                                                                       : utterance.spelling),
                          .split = split});
        row.count = utterance.count;
        if (utterance.intent.empty()) continue;
        const bool wasPicked = isForTraining(row);
        appendJsonString(row.extra = intentStart, utterance.intent);
        row.extra += '}';
        if (wasPicked) markForTraining(row);
    }
    std::ranges::sort(dataset.examples, [](const Example& one, const Example& other) {
        return std::tie(other.count, one.text) < std::tie(one.count, other.text);
    });
    cutByCount(dataset);
    return dataset;
}

bool isLog(const Dataset& dataset) {
    return dataset.traits.extra == logMark;
}

std::string loggedIntent(const Example& row) {
    return row.extra.starts_with(intentStart) ? parseJson(row.extra).front().get<std::string>()
                                              : "";
}

bool isForTraining(const Example& row) {
    return row.extra.ends_with(trainingEnd);
}

void markForTraining(Example& row) {
    if (isForTraining(row)) return;
    if (row.extra.empty()) {
        row.extra = "{";
    } else {
        row.extra.back() = ',';
    }
    row.extra += trainingEnd;
}

}  // namespace tailscope
