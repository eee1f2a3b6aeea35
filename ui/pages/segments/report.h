#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <vector>

#include "core/workbench/evaluation/segment_report.h"

// The words, colours and metrics that the tabs of the Segments page share.

namespace tailscope::ui {

/// "Tail of the test set", or "Tail of the train set, cross-validated".
QString titleOf(const SegmentsReport& report, Segment segment);

/// A sentence that says which run's predictions a drill-down lists.
QString noteOnAnswers(const SeedGroup& group);

/// The colour of the method, in a shade of its own for each of the report's groups.
QColor colourOf(const SegmentsReport& report, const SeedGroup& group);

struct Metric {
    QString title;
    QString explanation;
    std::optional<Estimate> Scores::* score = nullptr;
    bool needsSlots = false;

    /// Absent if the metric needs slots and the run predicts none.
    [[nodiscard]] std::optional<Estimate> of(const Scores& scores, const Evaluation& run) const {
        return needsSlots && !run.hasSlots ? std::nullopt : scores.*score;
    }
};

/// The metrics that apply to the report's task and data.
std::vector<Metric> metricsFor(const SegmentsReport& report);

}  // namespace tailscope::ui
