#include "ui/pages/signal/run_figures.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

Chart runChart(Shell& shell, const RunOnSymbolPtr& run) {
    const SymbolScores& scores = run->scores;
    Chart chart{.x = {"Turns"},
                .y = {"Exact match", Axis::Scale::Percent, 0, 1},
                .series = {{qt(run->title), Series::Shape::Bars, colourOf(Segment::None)}}};
    const auto add = [&](const QString& name, const std::optional<Estimate>& score, std::int64_t n,
                         const std::string& more, const auto& rows) {
        chart.x.categories << name;
        if (!score) return;
        const QString summary =
            qt(fmt::format("Exact match {}; n = {}.{}", describe(score), withCommas(n), more));
        chart.series[0].marks.push_back(
            {.x = static_cast<double>(chart.x.categories.size() - 1),
             .y = score->value,
             .interval = Interval{score->low, score->high},
             .note = "n = " + qt(withCommas(n)),
             .tooltip = name + '\n' + summary,
             .open = shell.opener(qt(run->symbol.name) + ": " + name.toLower(), summary,
                                  run->evaluation, rows)});
    };
    const RowFilter inAll = inSegment(Segment::None);
    add("With it", scores.symbol.recall, scores.symbol.n,
        fmt::format(" Precision {}, F1 {}.", describe(scores.symbol.precision),
                    describe(scores.symbol.f1)),
        [run, inAll](const Example& row) { return inAll(row) && run->symbol.isIn(row); });
    add("Competing", scores.competing, scores.competingN,
        " They have a trigger, and not the function.", scores.competingOutcomes);
    add("All", scores.overall, scores.overallN, {}, inAll);
    return chart;
}

}  // namespace tailscope::ui
