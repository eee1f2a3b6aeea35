#include "ui/pages/compare/sides.h"

#include <algorithm>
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

bool lacksOnlyTheRemedy(const Run& plain, const Run& treated) {
    std::optional<RunSpec> spec = specOf(treated);
    if (!spec || spec->remedy == RunSpec().remedy || plain.dataset != treated.dataset) return false;
    spec->remedy = RunSpec().remedy;
    spec->focus.clear();
    return alikeButForSeeds(spec, specOf(plain));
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
    if (!lacksOnlyTheRemedy(a.runs.front(), b.runs.front())) return {};
    return specOf(b.runs.front()).value_or(RunSpec()).focus;
}

int baselineFor(const std::vector<Side>& sides, int b) {
    const Run& wanted = sides[b].runs.front();
    const std::optional<RunSpec> spec = specOf(wanted);
    const auto fitOf = [&](int at) {
        const Run& run = sides[at].runs.front();
        const bool isForerunner =
            run.dataset.version < wanted.dataset.version && alikeButForSeeds(specOf(run), spec);
        return std::tuple(at != b, run.scores.contains(wanted.mainSplit()),
                          lacksOnlyTheRemedy(run, wanted) ? sides[at].runs.size() : 0,
                          isForerunner ? run.dataset.version : 0, -at);
    };
    return std::ranges::max(std::views::iota(0, static_cast<int>(sides.size())), {}, fitOf);
}

}  // namespace tailscope::ui
