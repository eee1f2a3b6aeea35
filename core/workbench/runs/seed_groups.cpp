#include "core/workbench/runs/seed_groups.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/workbench/runs.h"

namespace tailscope {

bool SeedGroup::contains(const std::string& runId) const {
    return std::ranges::count(runs, runId, &Run::id) > 0;
}

std::string SeedGroup::title() const {
    const auto named = std::ranges::find(runs, true, &Run::isNamed);
    return named != runs.end() ? named->title : first().title.substr(0, seedSuffixOf(first()));
}

void SeedGroup::load(Workspace& workspace, Split split, DatasetPtr dataset) {
    evaluations.clear();
    for (const Run& run : runs) {
        dataset = evaluations.emplace_back(loadEvaluation(workspace, run, split, dataset))->dataset;
    }
}

std::vector<SeedGroup> groupBySeed(const std::vector<Run>& runs) {
    std::vector<SeedGroup> groups;
    std::map<std::string, std::size_t> places;
    for (const Run& run : runs) {
        const auto [place, isNew] = places.emplace(run.group, groups.size());
        (isNew ? groups.emplace_back() : groups[place->second]).runs.push_back(run);
    }
    for (SeedGroup& group : groups) std::ranges::sort(group.runs, {}, &Run::id);
    return groups;
}

std::vector<Run> seedsOf(Workspace& workspace, const Run& run) {
    std::vector<Run> runs = workspace.runs();
    std::erase_if(runs, [&run](const Run& other) { return other.group != run.group; });
    return groupBySeed(runs).at(0).runs;
}

std::size_t keepNewestGroups(std::vector<Run>& runs, const Run& wanted, std::size_t most) {
    std::set<std::string> kept{wanted.group};
    std::set<std::string> methods{wanted.method};
    std::set<std::string> gone;
    for (const bool firstsOnly : {true, false}) {
        for (const Run& run : runs | std::views::reverse) {
            const bool isDue = !firstsOnly || methods.insert(run.method).second;
            if (isDue && kept.size() < most) kept.insert(run.group);
            if (!firstsOnly && !kept.contains(run.group)) gone.insert(run.group);
        }
    }
    std::erase_if(runs, [&gone](const Run& run) { return gone.contains(run.group); });
    return gone.size();
}

std::size_t seedSuffixOf(const Run& run) {
    return run.isImported() || run.isNamed ? run.title.size()
                                           : std::min(run.title.rfind(", seed "), run.title.size());
}

}  // namespace tailscope
