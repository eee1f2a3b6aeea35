#pragma once

#include <QColor>
#include <QString>
#include <optional>
#include <vector>

#include "core/workbench/evaluation/segment_report.h"

// The words, colours and metrics that the tabs of the Segments page share.

namespace tailscope::ui {

/// "Tail of the test set", or its like for cross-validation.
QString titleOf(const SegmentsReport& report, Segment segment);

/// Says that a drill-down lists the first run's answers.
QString whoseAnswers(const SeedGroup& group);

/// The colour of the method, in a shade of its own for each of the report's groups.
QColor colourOf(const SegmentsReport& report, const SeedGroup& group);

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
