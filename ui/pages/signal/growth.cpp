#include "ui/pages/signal/growth.h"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

#include "core/base/wording.h"
#include "ui/style/points.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

bool findsSymbol(const Symbol& symbol, const Example& gold, const Outcome& outcome) {
    if (symbol.kind == LabelKind::Intent) return outcome.intentRight;
    return std::ranges::all_of(gold.slots, [&](const Slot& slot) {
        return slot.label != symbol.name ||
               std::ranges::any_of(outcome.prediction.slots, [&slot](const Slot& other) {
                   return other.label == slot.label && other.span == slot.span;
               });
    });
}

/// With a row counted as right when its symbol was found, so that the paired test is on recall.
Evaluations judgedOn(const Symbol& symbol, Evaluations runs) {
    for (EvaluationPtr& run : runs) {
        Evaluation judged = *run;
        for (Outcome& outcome : judged.outcomes)
            outcome.right = findsSymbol(symbol, judged.gold(outcome), outcome);
        run = std::make_shared<const Evaluation>(std::move(judged));
    }
    return runs;
}

Difference changeInRecall(const Symbol& symbol, const GrowthPoint& from, const GrowthPoint& to) {
    return differenceOn(
        {.a = judgedOn(symbol, from.evaluations), .b = judgedOn(symbol, to.evaluations)},
        [&symbol, inAll = inSegment(Segment::None)](const Example& row) {
            return inAll(row) && symbol.isIn(row);
        });
}

std::string describeChange(const Difference& change) {
    if (!change.delta) return "n/a";
    const bool real = change.verdict == Verdict::Better || change.verdict == Verdict::Worse;
    return std::format("{} points, {}", points(change.delta->value).toStdString(),
                       real ? "more than noise" : describe(change.verdict));
}

/// Plain training from its least size to its greatest, and there each remedy against it.
QString findingOf(const Symbol& symbol, const std::vector<GrowthPoint>& points) {
    auto plain = points | std::views::filter([](const GrowthPoint& point) {
                     return point.remedy == RunSpec().remedy;
                 });
    if (plain.empty()) return {};
    const GrowthPoint& least = plain.front();
    const GrowthPoint& most = plain.back();
    if (most.scores.symbol.n == 0)
        return qt("No test row has " + symbol.name + ", so its recall is n/a.");

    const char* score = symbol.kind == LabelKind::Intent ? "Recall" : "Recall by utterance";
    QStringList sentences;
    if (least.size < most.size) {
        sentences << qt(std::format("{} from {} to {} rows, with no remedy: {} (", score,
                                    withCommas(least.size), withCommas(most.size),
                                    describeChange(changeInRecall(symbol, least, most)))) +
                         describeSize(most.scores.symbol.n, most.scores.symbol.distinct) + ").";
    }
    std::vector<std::string> remedies;
    std::vector<Difference> changes;
    for (const GrowthPoint& point : points) {
        if (point.size != most.size || &point == &most) continue;
        remedies.push_back(titleOfRemedy(point.remedy).toStdString());
        changes.push_back(changeInRecall(symbol, most, point));
    }
    std::vector<Difference*> tests;
    tests.reserve(changes.size());
    for (Difference& change : changes) tests.push_back(&change);
    allowForMultipleTests(tests);
    for (std::size_t at = 0; at < changes.size(); ++at)
        remedies[at] += ' ' + describeChange(changes[at]);
    if (!remedies.empty()) {
        sentences << qt(std::format("Against no remedy at {} rows: {}.", withCommas(most.size),
                                    joined(remedies, "; ")));
    }
    return sentences.join('\n');
}

}  // namespace

GrowthPtr gatherGrowth(const std::filesystem::path& workspace, const DatasetPtr& dataset,
                       Growth growth, const Task& task) {
    Workspace store(workspace);
    growth.points = growthCurves(store, dataset, growth.like, task);
    for (const GrowthPoint& point : growth.points) growth.sizes.push_back(point.size);
    std::ranges::sort(growth.sizes);
    growth.sizes.erase(std::ranges::unique(growth.sizes).begin(), growth.sizes.end());
    task.throwIfStopped();
    growth.finding = findingOf(growth.symbol, growth.points);
    return std::make_shared<const Growth>(std::move(growth));
}

QString titleOfRemedy(const std::string& remedy) {
    if (remedy == RunSpec().remedy) return "No remedy";
    const std::vector<Choice> choices = remedyChoices();
    const auto found = std::ranges::find(choices, remedy, &Choice::name);
    return qt(found == choices.end() ? remedy : found->title) +
           (remedy == "no-dilution" ? " (an experiment)" : "");
}

}  // namespace tailscope::ui
