#include "core/workbench/evaluation/baselines.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

#include "core/base/ranges.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

bool alikeButForSeeds(std::optional<RunSpec> one, const std::optional<RunSpec>& other) {
    if (!one || !other) return false;
    one->seed = other->seed;
    one->threads = other->threads;
    return one == other;
}

/// Absent if the spec has no remedy.
std::optional<RunSpec> withoutRemedy(std::optional<RunSpec> spec) {
    if (!spec || spec->remedy == RunSpec().remedy) return std::nullopt;
    spec->remedy = RunSpec().remedy;
    spec->focus.clear();
    dropUnusedHyperparameters(*spec);
    return spec;
}

}  // namespace

std::vector<SeedGroup> sidesOf(std::vector<Run> runs, const std::string& dataset,
                               bool seedsTogether) {
    std::erase_if(runs, [&dataset](const Run& run) { return run.dataset.name != dataset; });
    std::ranges::reverse(runs);
    if (seedsTogether) return groupBySeed(runs);
    return transformed(runs, [](const Run& run) { return SeedGroup{{run}}; });
}

int sideWith(const std::vector<SeedGroup>& sides, const std::string& runId) {
    const auto found = std::ranges::find_if(
        sides, [&runId](const SeedGroup& side) { return side.contains(runId); });
    return found == sides.end() ? -1 : static_cast<int>(found - sides.begin());
}

std::string fixBetween(const SeedGroup& a, const SeedGroup& b) {
    const std::optional<RunSpec> spec = specOf(b.runs.front());
    const bool lacksOnlyTheRemedy = a.first().dataset == b.first().dataset &&
                                    alikeButForSeeds(withoutRemedy(spec), specOf(a.runs.front()));
    return lacksOnlyTheRemedy ? spec->focus : std::string();
}

int baselineFor(const std::vector<SeedGroup>& sides, int b) {
    const Run& wanted = sides[b].runs.front();
    const std::optional<RunSpec> spec = specOf(wanted);
    const std::optional<RunSpec> plain = withoutRemedy(spec);
    std::vector<std::tuple<bool, bool, std::size_t, std::int64_t>> fits;
    fits.reserve(sides.size());
    for (const SeedGroup& side : sides) {
        const Run& run = side.runs.front();
        // Parsing a spec is slow, so that is tested last.
        const bool isPlain =
            plain && run.dataset == wanted.dataset && alikeButForSeeds(specOf(run), plain);
        const bool isForerunner =
            run.dataset.version < wanted.dataset.version && alikeButForSeeds(specOf(run), spec);
        fits.emplace_back(&side != &sides[b], run.scores.contains(wanted.mainSplit()),
                          isPlain ? side.runs.size() : 0, isForerunner ? run.dataset.version : 0);
    }
    return static_cast<int>(std::ranges::max_element(fits) - fits.begin());
}

}  // namespace tailscope
