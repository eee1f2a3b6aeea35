#pragma once

#include <QString>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/mistakes.h"
#include "core/store/run.h"
#include "ui/models/listing.h"

// The data of the Programs page, computed on a worker.

namespace tailscope::ui {

/// A named group of a run's outcomes, such as "Wrong" or "Missing argument".
struct Result {
    QString title;
    std::vector<std::size_t> outcomes;
};

struct ProgramsReport {
    DatasetPtr dataset;
    std::vector<std::string> functions;
    std::vector<Split> splits;  ///< Only the splits that have programs.
    std::vector<Segment> segments;

    EvaluationPtr evaluation;  ///< Null without a parser's run.
    Split scored = Split::Test;
    std::vector<Result> results;  ///< Right, wrong, and each kind of error that occurs.
};

using ProgramsReportPtr = std::shared_ptr<const ProgramsReport>;

/// Whether the run is a parser's.
bool predictsPrograms(const Run& run);

/// `earlier` may be null. If it is for the same data set, its functions, splits and segments are
/// reused.
ProgramsReportPtr makeProgramsReport(const std::filesystem::path& workspace,
                                     const DatasetPtr& dataset, const std::optional<Run>& run,
                                     Split scored, const ProgramsReportPtr& earlier,
                                     const Task& task);

QString titleOf(MistakeKind kind);

/// The exact matches among the outcomes that pass the filter.
Result rightTurns(const Evaluation& evaluation, const RowFilter& filter);

/// An absent or empty filter lets every turn through.
struct TurnQuery {
    std::string function;  ///< A function that the gold program must call.
    Segment segment = Segment::None;
    std::optional<Split> split;
    std::optional<Result> result;
};

Listing listTurns(const ProgramsReport& report, const TurnQuery& query, const Task& task);

}  // namespace tailscope::ui
