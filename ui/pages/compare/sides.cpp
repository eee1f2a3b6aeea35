#include "ui/pages/compare/sides.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <ranges>
#include <tuple>
#include <utility>

#include "core/workbench/runs.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString describeSide(const Side& side) {
    const Run& run = side.runs.back();
    const std::string settings = side.runs.size() == 1
                                     ? run.title
                                     : run.title.substr(0, run.title.rfind(", seed ")) + ", " +
                                           std::to_string(side.runs.size()) + " seeds";
    return qt(run.dataset.toString() + "  ·  " + settings + "  ·  " + run.id.substr(0, 6));
}

bool alikeButForSeeds(std::optional<RunSpec> one, const std::optional<RunSpec>& other) {
    if (!one || !other) return false;
    one->seed = other->seed;
    one->threads = other->threads;
    return one == other;
}

/// Absent unless it has a remedy.
std::optional<RunSpec> withoutRemedy(std::optional<RunSpec> spec) {
    if (!spec || spec->remedy == RunSpec().remedy) return std::nullopt;
    spec->remedy = RunSpec().remedy;
    spec->focus.clear();
    return spec;
}

}  // namespace

std::vector<Side> sidesOf(const std::vector<Run>& runs, const std::string& dataset,
                          bool seedsTogether) {
    std::vector<Side> sides;
    std::map<std::string, std::size_t> places;
    for (const Run& run : runs | std::views::reverse) {
        if (run.dataset.name != dataset) continue;
        const auto [place, isNew] =
            places.emplace(seedsTogether && !run.group.empty() ? run.group : run.id, sides.size());
        if (isNew) sides.emplace_back();
        sides[place->second].runs.push_back(run);
    }
    for (Side& side : sides) {
        // Seeds are resampled by their place, which must not depend on which finished first.
        std::ranges::sort(side.runs, {}, &Run::id);
        side.title = describeSide(side);
    }
    return sides;
}

int sideWith(const std::vector<Side>& sides, const std::string& runId) {
    const auto found = std::ranges::find_if(sides, [&runId](const Side& side) {
        return std::ranges::count(side.runs, runId, &Run::id) > 0;
    });
    return found == sides.end() ? -1 : static_cast<int>(found - sides.begin());
}

std::string fixBetween(const Side& a, const Side& b) {
    const std::optional<RunSpec> spec = specOf(b.runs.front());
    const bool lacksOnlyTheRemedy =
        a.dataset() == b.dataset() && alikeButForSeeds(withoutRemedy(spec), specOf(a.runs.front()));
    return lacksOnlyTheRemedy ? spec->focus : std::string();
}

int baselineFor(const std::vector<Side>& sides, int b) {
    const Run& wanted = sides[b].runs.front();
    const std::optional<RunSpec> spec = specOf(wanted);
    const std::optional<RunSpec> plain = withoutRemedy(spec);
    std::vector<std::tuple<bool, bool, std::size_t, std::int64_t>> fits;
    fits.reserve(sides.size());
    for (const Side& side : sides) {
        const Run& run = side.runs.front();
        // A spec is slow to read, so that comes last.
        const bool isPlain =
            plain && run.dataset == wanted.dataset && alikeButForSeeds(specOf(run), plain);
        const bool isForerunner =
            run.dataset.version < wanted.dataset.version && alikeButForSeeds(specOf(run), spec);
        fits.emplace_back(&side != &sides[b], run.scores.contains(wanted.mainSplit()),
                          isPlain ? side.runs.size() : 0, isForerunner ? run.dataset.version : 0);
    }
    return static_cast<int>(std::ranges::max_element(fits) - fits.begin());
}

}  // namespace tailscope::ui
