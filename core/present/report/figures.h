#pragma once

#include <string>
#include <vector>

#include "core/analysis/dilution/audit.h"
#include "core/analysis/metrics/confidence.h"
#include "core/analysis/metrics/labels.h"
#include "core/analysis/metrics/mistakes.h"
#include "core/data/health.h"
#include "core/present/report/html.h"
#include "core/present/report/report.h"

namespace tailscope::report {

/// A gold label or function, and the one that was predicted in its place.
struct Confused {
    std::string gold;
    std::string predicted;
    std::int64_t n = 0;
};

/// A report's statistics, computed once for its findings and its sections.
struct Figures {
    const ReportSubject& subject;
    std::vector<HealthIssue> health;
    std::vector<AuditEntry> diluted;  ///< The symbols with a useful trigger, weakest first.

    /// The remaining members are empty without a run.
    SegmentScores segments;
    std::vector<SliceScores> slices;
    std::vector<LabelScores> labels;   ///< Intents or functions with a mistake, worst first.
    std::vector<Confused> confusions;  ///< The commonest first.
    MistakeSummary mistakes;
    Reliability reliability;

    /// Masks personal data in `text`, if the report is masked.
    [[nodiscard]] std::string shown(const std::string& text) const {
        return subject.masks ? maskPersonal(text) : text;
    }
};

/// The summary, and the findings with their next steps.
Html opening(const Figures& figures);

Html runSections(const Figures& figures);
Html dataSections(const Figures& figures);

}  // namespace tailscope::report
