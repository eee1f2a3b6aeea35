#pragma once

#include <QString>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/workbench/evaluation/comparisons.h"
#include "ui/charts/chart.h"
#include "ui/models/table_model.h"

// Turns a comparison into the charts, tables and sentences of the Compare page.

namespace tailscope::ui {

class Shell;

using RunComparisonPtr = std::shared_ptr<const RunComparison>;

/// A segment, slice or label, and how the two sides differ on its rows.
struct Scope {
    enum class Kind : std::uint8_t { Segment, Slice, Label };

    Cell name;
    RowFilter filter;
    const Difference* difference = nullptr;  ///< Points into the comparison.
    Kind kind = Kind::Label;
    bool isCharted = true;  ///< The chart has room for only one way to cut the rows.
};

/// In order: "all", the segments, the slices, and the labels sorted by how much they changed.
std::vector<Scope> scopesOf(const RunComparison& result);

enum class Changed : std::uint8_t { Both, Fixed, Broken };

struct Figures {
    Shell& shell;
    RunComparisonPtr result;
    const std::vector<Scope>& scopes;
    /// Opens the list of changed utterances for the scope at that index.
    std::function<void(int, Changed)> showChanged;

    [[nodiscard]] Chart segmentChart() const;

    /// The segment table omits the scores of A and B, since the chart shows them.
    [[nodiscard]] ViewTable table(Scope::Kind kind) const;

    /// Two sentences: the overall result, and the scopes with a significant difference.
    [[nodiscard]] QString finding() const;
};

/// "+1.4", with "−0.2 to +3.1" as its detail.
Cell deltaCell(const Difference& difference);

/// "Semantic accuracy", or "Intent accuracy" for data with no slots.
QString metricOf(const Comparison& comparison);

}  // namespace tailscope::ui
