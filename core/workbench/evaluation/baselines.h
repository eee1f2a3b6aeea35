#pragma once

#include <string>
#include <vector>

#include "core/workbench/runs/seed_groups.h"

// Choosing the two sides of a comparison.

namespace tailscope {

/// The runs on every version of the data set, newest first: in groups of seeds, or each alone.
std::vector<SeedGroup> sidesOf(std::vector<Run> runs, const std::string& dataset,
                               bool seedsTogether);

/// The position of the side that has the run, or -1.
int sideWith(const std::vector<SeedGroup>& sides, const std::string& runId);

/// The symbol that `b`'s remedy treats, if `a` differs only in having no remedy; otherwise empty.
std::string fixBetween(const SeedGroup& a, const SeedGroup& b);

/// The best baseline for side `b`: the same without its remedy, the same settings on the nearest
/// earlier version, or the newest other side that has its split. There must be two sides.
int baselineFor(const std::vector<SeedGroup>& sides, int b);

}  // namespace tailscope
