#pragma once

#include <QString>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/workbench/evaluation/comparisons.h"
#include "ui/charts/chart.h"
#include "ui/models/table_model.h"

// A comparison as the charts, tables and sentences of the Compare page.

namespace tailscope::ui {

class Shell;

using RunComparisonPtr = std::shared_ptr<const RunComparison>;

/// Some rows, and how the two sides differ on them.
struct Scope {
    enum class Kind : std::uint8_t { Segment, Slice, Label };

    Cell name;
    RowFilter filter;
    const Difference* difference = nullptr;  ///< In the comparison.
    Kind kind = Kind::Label;
};

/// The segments, "all" first, the slices, and then the intents, those that changed most first.
std::vector<Scope> scopesOf(const RunComparison& result);

enum class Changed : std::uint8_t { Both, Fixed, Broken };

struct Figures {
    Shell& shell;
    RunComparisonPtr result;
    const std::vector<Scope>& scopes;
    /// Lists the utterances that changed in the scope at that position.
    std::function<void(int, Changed)> showChanged;

    [[nodiscard]] Chart segmentChart() const;

    /// The table of segments leaves A and B to the chart.
    [[nodiscard]] ViewTable table(Scope::Kind kind) const;

    /// Two sentences: on the whole, and on the segments and intents that stand out.
    [[nodiscard]] QString finding() const;
};

/// "+1.4", with "−0.2 to +3.1" as its detail.
Cell deltaCell(const Difference& difference);

/// "Semantic accuracy", or "Intent accuracy" for data with no slots.
QString metricOf(const Comparison& comparison);

}  // namespace tailscope::ui
