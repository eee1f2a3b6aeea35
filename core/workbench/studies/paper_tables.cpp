#include "core/workbench/studies/paper_tables.h"

#include <fmt/format.h>
#include <functional>

#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

std::string points(double fraction) {
    return fmt::format("{:.1f}", 100 * fraction);
}

std::string points(const std::optional<Estimate>& estimate) {
    return estimate ? points(estimate->value) : "n/a";
}

std::string points(const Spread& spread) {
    return fmt::format("{} ± {}", points(spread.mean), points(spread.deviation));
}

/// The four segments, or "all" for data that has none.
std::vector<Segment> shownSegments(const MethodTable& methods) {
    std::vector<Segment> segments;
    for (const Segment segment : allSegments) {
        if (!methods.rows.empty() && methods.rows[methods.baseline].scores.contains(segment))
            segments.push_back(segment);
    }
    return segments.empty() ? std::vector{Segment::None} : segments;
}

bool hasSlots(const MethodTable& methods) {
    return !methods.rows.empty() && methods.rows.front().evaluations.front()->hasSlots;
}

void addSegmentColumns(Table& table, const MethodTable& methods) {
    for (const Segment segment : shownSegments(methods)) {
        table.columns.push_back(fmt::format("{}>", scopeName(segment)));
        if (hasSlots(methods)) table.columns.emplace_back("F1>");
    }
}

Table::Row scoreCells(const MethodRow& row, const MethodTable& methods, bool marked) {
    Table::Row cells{row.name, std::to_string(row.runs.size())};
    for (const Segment segment : shownSegments(methods)) {
        const Scores scores = row.scores.contains(segment) ? row.scores.at(segment) : Scores{};
        cells.emplace_back(points(scores.semanticAccuracy));
        if (marked && row.differences.contains(segment)) {
            const Verdict verdict = row.differences.at(segment).verdict;
            if (verdict == Verdict::Better) cells.back().text += " ▲";
            if (verdict == Verdict::Worse) cells.back().text += " ▼";
        }
        if (hasSlots(methods)) cells.emplace_back(points(scores.slotF1));
    }
    return cells;
}

/// The mean and deviation of a figure over the seeds.
template <typename Item, typename Figure>
Spread over(const std::vector<Item>& seeds, const Figure& figure) {
    return Spread::of(transformed(seeds, figure));
}

/// The mean of the seeds' means, and of their deviations.
template <typename Figure>
Spread typical(const std::vector<MaskAnalysis>& seeds, const Figure& figure) {
    return {
        over(seeds, [&](const MaskAnalysis& seed) { return std::invoke(figure, seed).mean; }).mean,
        over(seeds, [&](const MaskAnalysis& seed) {
            return std::invoke(figure, seed).deviation;
        }).mean};
}

Table::Row randomCells(const std::vector<MaskAnalysis>& seeds, const MethodTable& methods) {
    Table::Row cells{"random masks", std::to_string(seeds.size())};
    for (const Segment segment : shownSegments(methods)) {
        const auto add = [&](std::map<Segment, Spread> MaskAnalysis::* figures) {
            cells.emplace_back((seeds.front().*figures).contains(segment)
                                   ? points(typical(seeds,
                                                    [&](const MaskAnalysis& seed) {
                                                        return (seed.*figures).at(segment);
                                                    }))
                                   : "n/a");
        };
        add(&MaskAnalysis::randomSemanticAccuracy);
        if (hasSlots(methods)) add(&MaskAnalysis::randomSlotF1);
    }
    return cells;
}

}  // namespace

Table scoresTable(const MethodTable& methods) {
    Table table{.columns = {"method", "seeds>"},
                .title = hasSlots(methods) ? "Semantic accuracy and slot F1, in percent"
                                           : "Accuracy, in percent"};
    addSegmentColumns(table, methods);
    for (const MethodRow& row : methods.rows) table.rows.push_back(scoreCells(row, methods, true));
    if (methods.rows.empty()) return table;

    const MethodRow& baseline = methods.rows[methods.baseline];
    std::vector<std::string> sizes;
    for (const Segment segment : shownSegments(methods)) {
        const Scores& scores = baseline.scores.at(segment);
        sizes.push_back(fmt::format("{} {} ({} distinct)", scopeName(segment), withCommas(scores.n),
                                    withCommas(scores.distinct)));
    }
    table.note = fmt::format("n: {}.", listed(sizes));
    if (methods.rows.size() > 1) {
        table.note += fmt::format(
            " ▲ and ▼: better or worse than {} by more than noise, with Holm's correction.",
            baseline.name);
    }
    return table;
}

InspectionTables inspectionTables(Workspace& workspace, const MethodTable& methods) {
    Table random{.columns = {"masks", "seeds>"},
                 .title = "Learned against random masks, in percent",
                 .note =
                     "Random masks are the learned ones with their units shuffled; ± is the "
                     "deviation over ten trials."};
    addSegmentColumns(random, methods);
    Table probe{.columns = {"method", "seeds>", "split by row>", "split by utterance>"},
                .title = "Segment probe: accuracy in percent"};
    Table masks{.columns = {"method", "seeds>", "M1>", "M2>", "M3, percent off>", "drift>"},
                .title = "Intent masks",
                .note =
                    "± is the deviation over five draws. Drift is the mean distance of a logit "
                    "from where it started."};

    for (const MethodRow& row : methods.rows) {
        std::vector<MaskAnalysis> ofMasks;
        std::vector<Probe> ofProbe;
        for (const Run& run : row.runs) {
            const ModelInspection analysis = workspace.analysis(run.id);
            if (analysis.masks) ofMasks.push_back(*analysis.masks);
            if (analysis.probe) ofProbe.push_back(*analysis.probe);
        }
        if (!ofProbe.empty()) {
            const auto cell = [&ofProbe](double Probe::* figure) {
                const Spread spread = over(ofProbe, figure);
                return ofProbe.size() > 1 ? points(spread) : points(spread.mean);
            };
            probe.rows.push_back({row.name, std::to_string(ofProbe.size()), cell(&Probe::byRow),
                                  cell(&Probe::byUtterance)});
            probe.note = fmt::format(
                "n = {}, and chance is {}; ± is the deviation over seeds. Split by row, the probe "
                "can memorise a repeated utterance.",
                withCommas(ofProbe.front().n), points(ofProbe.front().chance));
        }
        if (ofMasks.empty()) continue;
        if (!ofMasks.front().randomSemanticAccuracy.empty()) {
            random.rows.push_back(scoreCells(row, methods, false));
            random.rows.push_back(randomCells(ofMasks, methods));
        }
        const Spread m2 = typical(ofMasks, &MaskAnalysis::m2);
        masks.rows.push_back({row.name, std::to_string(ofMasks.size()),
                              fmt::format("{:.2f}", over(ofMasks, &MaskAnalysis::m1).mean),
                              fmt::format("{:.2f} ± {:.2f}", m2.mean, m2.deviation),
                              points(typical(ofMasks, &MaskAnalysis::m3)),
                              fmt::format("{:.2f}", over(ofMasks, &MaskAnalysis::meanDrift).mean)});
    }
    return {random, probe, masks};
}

std::vector<Table> InspectionTables::withRows() const {
    std::vector<Table> tables{randomMasks, probe, masks};
    std::erase_if(tables, [](const Table& table) { return table.rows.empty(); });
    return tables;
}

}  // namespace tailscope
