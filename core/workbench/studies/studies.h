#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol_scores.h"
#include "core/base/cores.h"
#include "core/present/table.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/seed_groups.h"
#include "core/workbench/studies/study_file.h"

namespace tailscope {

struct StudyRun {
    ResolvedSpec spec;  ///< As it was asked for, if it could not be resolved.
    std::string id;
    std::string title;
    std::optional<Run> run;  ///< Once it is done.
    bool skipped = false;    ///< It was done before the study began.
    std::string error;       ///< Why it failed, if it did.
};

struct StudyPlan {
    std::string name;
    DatasetPtr dataset;
    bool keepWeights = false;
    std::vector<StudyRun> runs;  ///< Each once; a spec that does not fit the data has its `error`.
    std::vector<std::string> chosenByDev;

    /// Neither done nor failed.
    [[nodiscard]] std::size_t remaining() const;
    [[nodiscard]] std::vector<Run> finishedRuns() const;
};

/// If the workspace lacks the study's data, makes it as `enrichFrom` asks, or else fetches it from
/// the catalog.
void prepareData(Workspace& workspace, const Study& study, const Task& task = {});

/// On a cluster the hardware is what the study asks for, and not this machine's.
enum class RunLocation : std::uint8_t { Here, Cluster };

/// Finds which runs are done, and changes nothing.
StudyPlan planStudy(Workspace& workspace, const Study& study, const Task& task = {},
                    RunLocation location = RunLocation::Here);

/// Downloads the models that the remaining runs need. A run fails if its model is unavailable.
void fetchEncoders(StudyPlan& plan, const Task& task,
                   const std::function<void(const StudyRun&)>& onFailed = {});

/// How long the remaining runs will take, from a few steps timed on this machine (under a second).
double estimateSeconds(const StudyPlan& plan, int workers = availableCores(),
                       const Task& task = {});

/// Trains the remaining runs, one to a worker thread, and stores each as it finishes. A failed run
/// is recorded in the result and the others go on. When stopped it throws Stopped, and a new plan
/// of the same study goes on from there. The callbacks run on the workers, one at a time.
StudyPlan runStudy(const std::filesystem::path& workspace, StudyPlan plan, const Task& task = {},
                   const std::function<void(const StudyRun&)>& onFinished = {},
                   int workers = availableCores());

/// The finished runs of a study that differ only in their seed, scored together on test rows.
struct StudyGroup : SeedGroup {
    RunSpec spec;
    SegmentScores scores;
    std::optional<SymbolScores> symbol;
};

std::vector<StudyGroup> summariseStudy(Workspace& workspace, const StudyPlan& plan,
                                       const Task& task = {});

/// One row for each of these groups that was trained on a growth split.
Table growthTable(const std::vector<StudyGroup>& groups);

/// `judgeGrowth` for each symbol and model that has finished runs, prefixed with their names.
std::vector<std::string> judgeStudy(Workspace& workspace, const StudyPlan& plan,
                                    const Task& task = {});

}  // namespace tailscope
