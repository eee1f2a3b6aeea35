#include "core/gate/gate.h"

#include <algorithm>
#include <format>
#include <map>
#include <ranges>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/metrics/label_kinds.h"
#include "core/program/reader.h"
#include "core/signal/symbol.h"

namespace tailscope {
namespace {

/// A score that equals its limit passes, whatever the rounding.
constexpr double slack = 1e-9;

using Targets = std::vector<std::pair<std::string, RowFilter>>;

/// The sets of rows that a scope has in this run.
Targets targetsOf(GateScope scope, const Evaluation& run, const std::vector<Slice>& slices) {
    const RowFilter inAll = inSegment(Segment::None);
    Targets targets;
    if (scope == GateScope::Overall) targets.emplace_back("all", inAll);
    if (scope == GateScope::Segment) {
        for (const Segment segment : allSegments)
            targets.emplace_back(nameOf(segment), inSegment(segment));
    } else if (scope == GateScope::Slice) {
        for (const Slice& slice : slices) targets.emplace_back(slice.name, inSlice(slice));
    } else if (scope == GateScope::Label) {
        const LabelKind kind = run.ofPrograms ? LabelKind::Function : LabelKind::Intent;
        for (const std::string& name :
             run.ofPrograms ? run.dataset->functions() : run.dataset->intents()) {
            targets.emplace_back(name, [symbol = Symbol{kind, name}, inAll](const Example& row) {
                return inAll(row) && symbol.isIn(row);
            });
        }
    }
    std::erase_if(targets, [&run](const auto& target) {
        return std::ranges::none_of(
            run.outcomes, [&](const Outcome& each) { return target.second(run.gold(each)); });
    });
    return targets;
}

void requireTarget(const GateRule& rule, const Targets& targets) {
    std::vector<std::string> names;
    std::ranges::copy(std::views::keys(targets), std::back_inserter(names));
    if (rule.name == "*" || std::ranges::count(names, rule.name) > 0) return;
    const std::string problem =
        std::format("The gate has a limit on the {} {}, but no scored row is in it. ",
                    nameOf(rule.scope), rule.name);
    if (!names.empty())
        throw InputError(problem + std::format("Did you mean {}?", nearest(rule.name, names)));
    throw InputError(problem + (rule.scope == GateScope::Segment
                                    ? "Make head, body and tail with `enrich`."
                                    : "Define it with `where`, or with `slice add`."));
}

Difference differenceFor(const GateCheck& check, const RowFilter& filter,
                         const Comparison& comparison) {
    // The comparison's own verdicts on labels allow for how many there are.
    const auto label = comparison.labels.find(check.name);
    return check.scope == GateScope::Label && label != comparison.labels.end()
               ? label->second
               : differenceOn(comparison, filter);
}

std::string failureOf(const GateCheck& check) {
    const Limit& limit = check.limit;
    const double now = check.scores.semanticAccuracy->value;
    std::vector<std::string> reasons;
    if (limit.min && now < *limit.min - slack) {
        reasons.push_back(
            std::format("{} is under the minimum of {}.", percent(now), percent(limit.min)));
    }
    const Difference& change = check.difference;
    const double drop = change.delta ? -change.delta->value : 0;
    const bool isTooLarge = limit.maxDrop && drop > *limit.maxDrop + slack;
    if (isTooLarge || (limit.noRealDrop && change.verdict == Verdict::Worse)) {
        reasons.push_back(std::format(
            "It fell from {} to {}, which is more than {}.", percent(change.a->value),
            percent(change.b->value),
            isTooLarge ? std::format("the {:.3g} points allowed", 100 * *limit.maxDrop) : "noise"));
    }
    return joined(reasons, " ");
}

}  // namespace

bool GateCheck::isUnjudged() const {
    return !limit.min &&
           (!difference.delta || (!limit.maxDrop && difference.verdict == Verdict::TooFew));
}

std::string GateCheck::title() const {
    if (scope == GateScope::Overall) return "overall";
    return scope == GateScope::Segment ? name : std::format("{} {}", nameOf(scope), name);
}

std::int64_t GateResult::failures() const {
    return std::ranges::count_if(checks,
                                 [](const GateCheck& check) { return !check.failure.empty(); });
}

GateResult judgeGate(const EvaluationPtr& run, const EvaluationPtr& baseline,
                     const std::vector<GateRule>& rules, const std::vector<Slice>& slices) {
    GateResult result{.metric = std::string(metricName(*run))};
    if (baseline) result.comparison = compare({baseline}, {run});
    std::map<GateScope, Targets> targets;
    for (const GateRule& rule : rules) {
        if (!baseline && (rule.limit.maxDrop || rule.limit.noRealDrop)) {
            throw InputError(
                "A drop needs something to drop from. Give --baseline, or a --config with only "
                "`min` limits.");
        }
        if (!targets.contains(rule.scope))
            targets[rule.scope] = targetsOf(rule.scope, *run, slices);
        requireTarget(rule, targets[rule.scope]);
        for (const auto& [name, filter] : targets[rule.scope]) {
            const auto isOwn = [&](const GateRule& other) {
                return other.scope == rule.scope && other.name == name;
            };
            if (rule.name != name && (rule.name != "*" || std::ranges::any_of(rules, isOwn)))
                continue;
            GateCheck& check =
                result.checks.emplace_back(rule.scope, name, rule.limit, score({run}, filter));
            if (baseline) check.difference = differenceFor(check, filter, *result.comparison);
            check.failure = failureOf(check);
        }
    }
    if (result.checks.empty())
        throw InputError(
            "No rule of the gate applies to any scored row, so it would check nothing.");
    return result;
}

std::string verdictOf(const GateResult& result) {
    std::vector<std::string> failed;
    for (const GateCheck& check : result.checks) {
        if (!check.failure.empty()) failed.push_back(check.title());
    }
    const std::string checks = counted(std::ssize(result.checks), "check");
    if (!failed.empty())
        return std::format("Failed {} of {}: {}.", failed.size(), checks, listed(failed, "and", 5));
    const auto unjudged = std::ranges::count_if(result.checks, &GateCheck::isUnjudged);
    return std::format(
        "Passed {}{}.", checks,
        unjudged == 0 ? "" : std::format(", {} with too few rows to judge", unjudged));
}

}  // namespace tailscope
