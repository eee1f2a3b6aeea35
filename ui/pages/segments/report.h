#pragma once

#include <QColor>
#include <QString>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/slices.h"
#include "core/base/task.h"
#include "core/store/run.h"

// What the Segments page shows, worked out on a worker.

namespace tailscope::ui {

/// Runs that differ in nothing but their seed.
struct RunGroup {
    std::string key;
    QString title;  ///< The method, and whatever sets this group apart from the others.
    QColor colour;
    std::vector<Run> runs;    ///< The selected run first, if it is here.
    Evaluations evaluations;  ///< One for each run.
    SegmentScores scores;
    std::vector<SliceScores> slices;

    /// Its runs predict no slots, though the data has some.
    [[nodiscard]] bool lacksSlots() const;

    /// Says that a drill-down lists the first run's answers.
    [[nodiscard]] QString whoseAnswers() const;
};

struct SegmentsReport {
    std::vector<RunGroup> groups;  ///< Oldest first.
    std::size_t selected = 0;      ///< The group of the selected run.
    std::size_t groupsLeftOut = 0;
    Weighting weighting = Weighting::Traffic;
    TailGap gap;  ///< Of the selected group.

    [[nodiscard]] const RunGroup& group() const { return groups[selected]; }
    [[nodiscard]] const Run& run() const { return group().runs.front(); }

    /// "Tail of the test set", or its like for cross-validation.
    [[nodiscard]] QString titleOf(Segment segment) const;
};

using SegmentsReportPtr = std::shared_ptr<const SegmentsReport>;

struct ReportRequest {
    std::filesystem::path workspace;
    DatasetPtr dataset;
    std::vector<Run> runs;  ///< The workspace's.
    Run selected;
    Weighting weighting = Weighting::Traffic;
    SegmentsReportPtr earlier;  ///< May be null; its evaluations are used again.
    std::vector<Slice> slices;
};

/// Sets the selected run beside the newest groups that were scored on the same rows.
SegmentsReportPtr makeReport(const ReportRequest& request, const Task& task);

struct Metric {
    QString title;
    QString explanation;
    std::optional<Estimate> Scores::* score = nullptr;
    bool needsSlots = false;

    /// Absent for a run that predicts no slots, if the metric is about them.
    [[nodiscard]] std::optional<Estimate> of(const Scores& scores, const Evaluation& run) const {
        return needsSlots && !run.hasSlots ? std::nullopt : scores.*score;
    }
};

/// Those that mean something for these scores.
std::vector<Metric> metricsFor(const SegmentsReport& report);

}  // namespace tailscope::ui
