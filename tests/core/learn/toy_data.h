#pragma once

#include <array>
#include <fmt/format.h>
#include <vector>

#include "core/learn/spec/resolve.h"
#include "core/learn/train/training.h"
#include "tests/support/support.h"

namespace tailscope::test {

/// Three intents with a slot each: 216 rows, of which every sixth is in `heldOut`.
inline std::vector<Example> toyRows(Split heldOut = Split::Test, bool withSlots = true) {
    constexpr std::array openings{"", "please ", "can you ", "now ", "hey, ", "i'd like you to "};
    constexpr std::array names{"oslo",  "new york", "lima",     "cape town", "rome",   "hong kong",
                               "quito", "bern",     "san jose", "cairo",     "la paz", "doha"};
    std::vector<Example> rows;
    for (std::size_t opening = 0; opening < openings.size(); ++opening) {
        for (std::size_t name = 0; name < names.size(); ++name) {
            const auto add = [&](const char* before, const char* type, const char* after,
                                 const char* intent) {
                rows.push_back(example(fmt::format("{}{} [{}]({}){}", openings.at(opening), before,
                                                   names.at(name), type, after),
                                       intent, (opening + name) % 6 == 0 ? heldOut : Split::Train));
                if (!withSlots) rows.back().slots.clear();
            };
            add("book a flight to", "city", " soon", "fly");
            add("tell me the weather in", "place", "", "weather");
            add("play songs by", "artist", " loudly", "play");
        }
    }
    return rows;
}

inline TrainingResult train(const RunSpec& spec, const Dataset& dataset,
                            const TrainingOptions& options = {}, const Task& task = {}) {
    return tailscope::train(resolveModel(spec, dataset), dataset, options, task);
}

}  // namespace tailscope::test
