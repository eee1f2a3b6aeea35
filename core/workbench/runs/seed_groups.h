#pragma once

#include <string>
#include <vector>

#include "core/store/workspace.h"

namespace tailscope {

/// Runs that differ in nothing but their seed. They are scored together.
struct SeedGroup {
    /// Sorted by id, so that no result depends on which run finished first.
    std::vector<Run> runs;
    Evaluations evaluations;  ///< One for each run, after `load`.

    [[nodiscard]] const Run& first() const { return runs.front(); }
    [[nodiscard]] bool contains(const std::string& runId) const;

    /// The runs' title without its seed.
    [[nodiscard]] std::string title() const;

    /// Pass the runs' data set if it is already loaded.
    void load(Workspace& workspace, Split split, DatasetPtr dataset = {});
};

/// In the order in which each group first appears.
std::vector<SeedGroup> groupBySeed(const std::vector<Run>& runs);

/// The stored runs that differ from this one only in their seed, itself included.
std::vector<Run> seedsOf(Workspace& workspace, const Run& run);

/// Leaves the runs of at most `most` groups: that of `wanted`, then the newest of each method, then
/// the newest of the rest. Returns how many groups were left out.
std::size_t keepNewestGroups(std::vector<Run>& runs, const Run& wanted, std::size_t most);

/// Where ", seed 1" starts in a trained run's title; the title's length if it has none.
std::size_t seedSuffixOf(const Run& run);

}  // namespace tailscope
