#include "core/workbench/dilution/growth_verdict.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>

#include "core/analysis/metrics/rejudge.h"
#include "core/analysis/metrics/spans.h"
#include "core/base/points.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/remedies/remedy.h"

namespace tailscope {
namespace {

bool findsSymbol(const Symbol& symbol, const Example& gold, const Outcome& outcome) {
    if (symbol.kind == LabelKind::Intent) return outcome.intentRight;
    if (symbol.kind == LabelKind::Function) return outcome.right;
    return std::ranges::all_of(gold.slots, [&](const Slot& slot) {
        return slot.label != symbol.name || isFound(slot, outcome.prediction.slots);
    });
}

Difference changeInRecall(const Symbol& symbol, const GrowthPoint& from, const GrowthPoint& to) {
    return differenceOn(
        rejudged(from.evaluations, to.evaluations, std::bind_front(findsSymbol, symbol)),
        [&symbol, inAll = inSegment(Segment::None)](const Example& row) {
            return inAll(row) && symbol.isIn(row);
        });
}

const char* nameOfRecall(LabelKind kind) {
    if (kind == LabelKind::Function) return "Exact match on its turns";
    return kind == LabelKind::Intent ? "Recall" : "Recall by utterance";
}

}  // namespace

std::string describeChange(const Difference& change) {
    if (!change.delta) return "n/a";
    return fmt::format("{} points, {}", inPoints(change.delta->value),
                       change.isReal() ? "more than noise" : describe(change.verdict));
}

std::vector<std::string> judgeGrowth(const Symbol& symbol, const std::vector<GrowthPoint>& points) {
    auto plain = points | std::views::filter([](const GrowthPoint& point) {
                     return point.remedy == RunSpec().remedy;
                 });
    if (plain.empty()) return {};
    const GrowthPoint& least = plain.front();
    const GrowthPoint& most = plain.back();
    const LabelScores& sample = most.scores.symbol;
    if (sample.n == 0) return {"No test row has " + symbol.name + ", so its recall is n/a."};

    std::vector<std::string> sentences;
    if (least.size < most.size) {
        sentences.push_back(
            fmt::format("{} from {} to {} rows, with no remedy: {} (n = {}, {} distinct).",
                        nameOfRecall(symbol.kind), withCommas(least.size), withCommas(most.size),
                        describeChange(changeInRecall(symbol, least, most)), withCommas(sample.n),
                        withCommas(sample.distinct)));
    }
    std::vector<std::string> remedies;
    std::vector<Difference> changes;
    for (const GrowthPoint& point : points) {
        if (point.size != most.size || &point == &most) continue;
        remedies.emplace_back(remedyNamed(point.remedy).choice.title);
        changes.push_back(changeInRecall(symbol, most, point));
    }
    allowForMultipleTests(transformed(changes, [](Difference& change) { return &change; }));
    for (std::size_t at = 0; at < changes.size(); ++at)
        remedies[at] += ' ' + describeChange(changes[at]);
    if (!remedies.empty()) {
        sentences.push_back(fmt::format("Against no remedy at {} rows: {}.", withCommas(most.size),
                                        joined(remedies, "; ")));
    }
    return sentences;
}

}  // namespace tailscope
