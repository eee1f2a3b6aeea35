#include "core/workbench/dilution/fixes.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <unordered_set>

#include "core/analysis/dilution/presence.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/analysis/metrics/rejudge.h"
#include "core/base/points.h"
#include "core/base/wording.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/review/build_queue.h"
#include "core/workbench/dilution/growth_verdict.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/review/reviews.h"

namespace tailscope {
namespace {

double f1Of(const LabelScores& scores) {
    return scores.f1.value_or(Estimate()).value;
}

/// `values` must not be empty.
double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

void measureCosts(const Comparison& comparison, Fix& fix) {
    const Comparison judged = rejudged(
        comparison.a, comparison.b, [&fix](const Example& /*gold*/, const Outcome& answer) {
            return fix.symbol.kind == LabelKind::Intent ? answer.intentRight : answer.right;
        });
    const Evaluation& first = *comparison.a.front();
    std::unordered_set<std::string_view> competing;
    for (const std::size_t at : fix.without.competingOutcomes)
        competing.insert(first.gold(first.outcomes[at]).id);
    fix.competing = differenceOn(
        judged, [&competing](const Example& row) { return competing.contains(row.id); });
    fix.overall = differenceOn(comparison, inSegment(Segment::None));
}

std::string describeGain(const Fix& fix) {
    const LabelScores& before = fix.without.symbol;
    if (before.n == 0 || !fix.gain)
        return fmt::format("No test row has {}, so the remedy cannot be judged.", fix.symbol.name);
    const char* finding = "The remedy does not help beyond noise on this data.";
    if (fix.helps) {
        finding = "The remedy helps.";
    } else if (fix.gain->low > 0) {
        finding = "The remedy helps this symbol, but harms the model as a whole.";
    } else if (fix.gain->high < 0) {
        finding = "The remedy does harm on this data.";
    } else if (before.distinct < minUtterancesToTest) {
        finding = "There are too few test rows to say whether the remedy helps.";
    }
    return fmt::format("{} The F1 of {} goes from {} to {}: {} points ({} to {}).", finding,
                       fix.symbol.name, percent(f1Of(before)), percent(f1Of(fix.with.symbol)),
                       inPoints(fix.gain->value), inPoints(fix.gain->low),
                       inPoints(fix.gain->high));
}

std::string describeCosts(const Fix& fix) {
    const std::string onCompeting =
        fix.competing.n == 0
            ? "No test row competes with it."
            : fmt::format("On the {}: {}.", counted(fix.competing.n, "competing row"),
                          describeChange(fix.competing));
    return fmt::format("{} Overall: {}.", onCompeting, describeChange(fix.overall));
}

void adviseOnExamples(const Evaluations& runs, Fix& fix) {
    const Dataset& dataset = *runs.front()->dataset;
    const auto presences = presenceIn(dataset, dataset.rowsOf(Split::Train));
    const auto rowsOf = [&](const std::string& name) {
        const auto found = presences.find({fix.symbol.kind, name});
        return found == presences.end() ? 0.0 : static_cast<double>(found->second.places.size());
    };
    std::vector<LabelScores> others = scoreLabels(runs, fix.symbol.kind, inSegment(Segment::None));
    std::erase_if(others, [&fix](const LabelScores& each) {
        return each.n == 0 || each.label == fix.symbol.name;
    });
    if (others.empty()) return;
    const double usualF1 = f1Of(others[others.size() / 2]);
    const std::string_view kind = nameOf(fix.symbol.kind);
    if (f1Of(fix.without.symbol) >= usualF1) {
        fix.advice.push_back(
            fmt::format("There is little to win: it already scores as well as the usual {} ({}).",
                        kind, percent(usualF1)));
        return;
    }
    std::vector<double> sizes;
    for (const LabelScores& other : std::span(others).subspan(others.size() / 2))
        sizes.push_back(rowsOf(other.label));
    const std::int64_t enough = std::llround(median(sizes));
    const std::int64_t own = std::llround(rowsOf(fix.symbol.name));
    fix.moreExamples = std::max<std::int64_t>(0, enough - own);
    fix.advice.push_back(fmt::format(
        "{} The {}s that score {} or more have a median of {}, and it has {}.",
        fix.moreExamples > 0 ? fmt::format("Add about {}.", counted(fix.moreExamples, "example"))
                             : "More examples alone are unlikely to fix it.",
        kind, percent(usualF1), counted(enough, "training row"), withCommas(own)));
}

void adviseOnConfusion(const Evaluation& run, Fix& fix) {
    std::map<std::string, std::int64_t> confusions;
    std::int64_t mistakes = 0;
    for (const std::size_t at : fix.without.symbol.outcomes) {
        const Outcome& outcome = run.outcomes[at];
        if (outcome.intentRight) continue;
        const std::string& gold = run.gold(outcome).intent;
        ++confusions[gold == fix.symbol.name ? outcome.prediction.intent : gold];
        ++mistakes;
    }
    const auto rival =
        std::ranges::max_element(confusions, {}, [](auto& each) { return each.second; });
    if (rival == confusions.end() || rival->second < 3 || 3 * rival->second < mistakes) return;
    fix.advice.push_back(
        fmt::format("Check that it and {} are labelled apart: that pair is {} of its {} mistakes.",
                    rival->first, withCommas(rival->second), withCommas(mistakes)));
}

void adviseOnRows(Workspace& workspace, const DatasetPtr& dataset, Fix& fix, const Task& task) {
    const OutOfFoldPredictions outOfFold(dataset, task);
    for (const ReviewItem& item :
         openItems(workspace, *dataset,
                   buildQueue(outOfFold, {QueueKind::Diluting, fix.symbol, fix.triggers}, task))) {
        if (item.logOdds > 0) fix.suspects.push_back(item.row);
    }
    if (fix.suspects.empty()) return;
    fix.advice.push_back(
        fmt::format("Review the {} that a model takes for it, though labelled otherwise.",
                    counted(std::ssize(fix.suspects), "training row")));
}

}  // namespace

Study fixStudy(const DatasetRef& dataset, RunSpec like, const Symbol& symbol, int seeds) {
    Study study{.name = "Fix " + symbol.name, .dataset = dataset, .keepWeights = true};
    like.triggers.clear();
    for (int seed = 0; seed < seeds; ++seed, ++like.seed) {
        study.specs.push_back(like);
        RunSpec& treated = study.specs.emplace_back(like);
        treated.remedy = recommendedRemedy;
        treated.focus = symbol.toString();
    }
    return study;
}

FixRuns trainFix(Workspace& workspace, StudyPlan plan, const Task& task) {
    const auto throwIfFailed = [&plan] {
        for (const StudyRun& run : plan.runs) {
            if (!run.error.empty()) throw InputError(run.error);
        }
    };
    throwIfFailed();
    plan = runStudy(workspace.path(), std::move(plan), task);
    throwIfFailed();
    FixRuns runs;
    for (StudyRun& run : plan.runs)
        (run.spec.focus.empty() ? runs.without : runs.with).push_back(std::move(*run.run));
    // The bootstrap resamples seeds by position, so use the same order as the Compare page.
    for (std::vector<Run>* side : {&runs.without, &runs.with})
        std::ranges::sort(*side, {}, &Run::id);
    return runs;
}

Fix judgeFix(Workspace& workspace, const Comparison& comparison, const Symbol& symbol,
             const Task& task) {
    const DatasetPtr& dataset = comparison.b.front()->dataset;
    Fix fix{.symbol = symbol, .triggers = triggersOf(workspace, WordIndex(dataset, task), symbol)};
    fix.without = scoreSymbol(comparison.a, symbol, fix.triggers);
    fix.with = scoreSymbol(comparison.b, symbol, fix.triggers);
    fix.gain =
        changeInF1(comparison.a, comparison.b, symbol.kind, symbol.name, inSegment(Segment::None));
    measureCosts(comparison, fix);
    const std::int64_t tested = fix.without.symbol.distinct;
    fix.helps = fix.gain && fix.gain->low > 0 && fix.overall.verdict != Verdict::Worse;
    fix.verdict = describeGain(fix) + ' ' + describeCosts(fix);
    if (fix.helps) return fix;

    if (tested < minUtterancesToTest) {
        fix.advice.push_back(fmt::format("Add at least {} of it, so that it can be judged.",
                                         counted(minUtterancesToTest - tested, "more test row")));
    }
    adviseOnExamples(comparison.a, fix);
    if (symbol.kind == LabelKind::Intent) adviseOnConfusion(*comparison.a.front(), fix);
    adviseOnRows(workspace, dataset, fix, task);
    return fix;
}

}  // namespace tailscope
