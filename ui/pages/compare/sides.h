#pragma once

#include <QString>
#include <string>
#include <vector>

#include "core/store/run.h"

namespace tailscope::ui {

/// One run, or the runs that differ in nothing but their seed.
struct Side {
    QString title;
    std::vector<Run> runs;

    [[nodiscard]] const DatasetRef& dataset() const { return runs.front().dataset; }
};

/// Those on every version of the data set, newest first.
std::vector<Side> sidesOf(const std::vector<Run>& runs, const std::string& dataset,
                          bool seedsTogether);

/// The position of the side that has the run, or -1.
int sideWith(const std::vector<Side>& sides, const std::string& runId);

/// The symbol that `b` treats, if `a` is the same but for that remedy; else empty.
std::string fixBetween(const Side& a, const Side& b);

/// What side `b` is best set against: the same without its remedy, the same settings on the nearest
/// earlier version, or else the newest other side that has its split. There must be two sides.
int baselineFor(const std::vector<Side>& sides, int b);

}  // namespace tailscope::ui
