#include "core/analysis/frequency/volumes.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/formats/tabular/volume_table.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

std::vector<Span> entitiesOf(const Example& example, bool fromWords) {
    return fromWords ? splitWords(example.text) : transformed(example.slots, &Slot::span);
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace

std::vector<std::string> listEntities(const Dataset& dataset) {
    const bool fromWords = !dataset.hasSlots();
    std::map<std::string, std::int64_t> uses;
    for (const Example& example : dataset.examples) {
        for (const Span entity : entitiesOf(example, fromWords))
            ++uses[keywordOf(entity.of(example.text))];
    }
    uses.erase("");
    std::vector<std::pair<std::string, std::int64_t>> ranked(uses.begin(), uses.end());
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return -entry.second; });
    return transformed(ranked, [](const auto& entry) { return entry.first; });
}

std::vector<std::optional<double>> knownVolumesOf(const Dataset& dataset,
                                                  const EntityVolume& volumeOf) {
    const bool fromWords = !dataset.hasSlots();
    std::vector<std::optional<double>> volumes;
    volumes.reserve(dataset.examples.size());
    for (const Example& example : dataset.examples) {
        double sum = 0;
        int entities = 0;
        for (const Span entity : entitiesOf(example, fromWords)) {
            if (const auto volume = volumeOf(entity.of(example.text))) {
                sum += *volume;
                ++entities;
            }
        }
        volumes.push_back(entities > 0 ? std::optional(sum / entities) : std::nullopt);
    }
    return volumes;
}

Volumes fillVolumes(const Dataset& dataset, const std::vector<std::optional<double>>& volumes) {
    Volumes filled{.fromWords = !dataset.hasSlots()};
    std::vector<double> known;
    for (const std::optional<double>& volume : volumes) {
        if (volume) known.push_back(*volume);
    }
    if (known.empty() || std::ranges::max(known) == 0) {
        throw InputError(
            fmt::format("No {} of {} has a known volume above 0, so its rows cannot be ranked. Use "
                        "volumes for its list of entities, or its own counts.",
                        filled.fromWords ? "word" : "slot value", dataset.ref.name));
    }
    filled.unknownRows = volumes.size() - known.size();
    const double middle = median(std::move(known));
    filled.ofRow = transformed(volumes, [middle](auto volume) { return volume.value_or(middle); });
    return filled;
}

}  // namespace tailscope
