#pragma once

#include <optional>
#include <string>

#include <nlohmann/json.hpp>

#include "app/cli/console.h"
#include "core/analysis/dilution/symbol_scores.h"
#include "core/analysis/findings/causes.h"
#include "core/base/json_values.h"
#include "core/data/slice.h"
#include "core/present/table.h"
#include "core/workbench/studies/methods.h"

// Results that several commands print. The JSON keys are a contract: add to them, and rename none.

namespace tailscope {
struct ClusterStudy;
}

namespace tailscope::cli {

/// A part of a command's result, as JSON and as text.
struct Section {
    Json json = Json::object();
    std::string text;

    void add(const Section& more) {
        json.update(more.json);
        text += more.text;
    }
};

/// Counts, health and versions.
void printDataset(Console& console, Workspace& workspace, const Dataset& dataset,
                  const Section& more = {});

void printRun(Console& console, const Run& run, const Section& more = {});

void printClusterStudy(Console& console, const ClusterStudy& study);

/// Empty for a run with no symbol.
Section symbolSection(const std::optional<SymbolScores>& scores);

/// A run's scores by label and, for programs, its errors by kind.
Section breakdown(const EvaluationPtr& evaluation, Weighting weighting);
/// Where a slice's figures go: under `slices`, or for a tail under its own two keys.
Json::json_pointer placeOf(const Slice& slice);
Section sliceSection(const EvaluationPtr& evaluation, const std::vector<Slice>& slices,
                     Weighting weighting);

/// The runs side by side, with their masks and probes.
Section methodsSection(Workspace& workspace, const DatasetPtr& dataset,
                       const std::vector<Run>& runs, TableFormat format, const Task& task,
                       const std::vector<std::string>& chosenByDev = {});

Json toJson(const ClusterStudy& study);
Json toJson(const Run& run);
Json toJson(const std::vector<Turn>& context);
Json toJson(const Difference& difference);
Json toJson(const Leakage& leakage);
Json toJson(const std::vector<CauseShare>& causes);
Json toJson(const Scores& scores);
Json toJson(const SegmentScores& segments);

/// Sets `key` to the value and `key`_interval to [low, high], or both to null.
void addEstimate(Json& object, const std::string& key, const std::optional<Estimate>& estimate);

}  // namespace tailscope::cli
