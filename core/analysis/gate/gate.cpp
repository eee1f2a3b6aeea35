#include "core/analysis/gate/gate.h"

#include <algorithm>
#include <fmt/format.h>
#include <limits>
#include <map>

#include "core/analysis/gate/baseline.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

/// A score that equals its limit passes, whatever the rounding.
constexpr double tolerance = 1e-9;

constexpr const char* inScopeName = "in scope";

/// Named sets of rows, as indices into the run's outcomes.
using Targets = std::vector<std::pair<std::string, std::vector<std::size_t>>>;

/// The tails that need no counts are gated as segments.
GateScope scopeOf(const Slice& slice) {
    return slice.tail.empty() ? GateScope::Slice : GateScope::Segment;
}

Targets targetsOf(GateScope scope, const Evaluation& run, const std::vector<Slice>& slices) {
    Targets targets;
    const auto add = [&](std::string_view name, const RowFilter& filter) {
        if (auto outcomes = outcomesWhere(run, filter); !outcomes.empty())
            targets.emplace_back(name, std::move(outcomes));
    };
    if (scope == GateScope::Overall) add("all", inSegment(Segment::None));
    if (scope == GateScope::Segment) {
        for (const Segment segment : allSegments) add(nameOf(segment), inSegment(segment));
        // Where most rows are out of scope, a model that declines them all gains overall.
        if (outcomesByLabel(run).contains(run.dataset->traits.outOfScope))
            add(inScopeName, inScopeOf(*run.dataset));
    } else if (scope == GateScope::Label) {
        std::ranges::move(outcomesByLabel(run), std::back_inserter(targets));
    }
    for (const Slice& slice : slices) {
        if (scopeOf(slice) == scope) add(slice.name, inSlice(slice));
    }
    return targets;
}

void requireTarget(const GateRule& rule, const Targets& targets) {
    auto names = transformed(targets, &Targets::value_type::first);
    if (rule.name == "*" || std::ranges::count(names, rule.name) > 0) return;
    const std::string problem =
        fmt::format("The gate has a limit on the {} {}, but no scored row is in it. ",
                    nameOf(rule.scope), rule.name);
    // Those names would be no hint for a missing head, body or tail.
    if (parseSegment(rule.name) && rule.scope == GateScope::Segment)
        std::erase_if(names, [](const std::string& name) { return !parseSegment(name); });
    if (std::erase(names, inScopeName); !names.empty())
        throw InputError(problem + fmt::format("Did you mean {}?", nearest(rule.name, names)));
    throw InputError(problem + (rule.scope == GateScope::Segment
                                    ? "Make head, body and tail with `enrich`."
                                    : "Define it with `where`, or with `slice add`."));
}

/// Reuses the comparison's result, so that the gate and `compare` agree on verdict and interval.
Difference differenceFor(const GateCheck& check, const Comparison& comparison) {
    if (check.scope == GateScope::Label)
        return comparison.labels.contains(check.name) ? comparison.labels.at(check.name)
                                                      : Difference();
    for (const auto& [slice, difference] : comparison.slices) {
        if (scopeOf(slice) == check.scope && slice.name == check.name) return difference;
    }
    if (check.name == inScopeName) return comparison.inScope.value_or(Difference());
    const auto segment = comparison.segments.find(parseSegment(check.name).value_or(Segment::None));
    return segment == comparison.segments.end() ? Difference() : segment->second;
}

GateCheck checkOn(const GateRule& rule, const std::string& name, const EvaluationPtr& run,
                  const std::vector<std::size_t>& outcomes) {
    const Difference alone = differenceOn({run}, {run}, outcomes, Weighting::Traffic);
    return {rule.scope, name, rule.limit, alone.n, *alone.b};
}

std::string failureOf(const GateCheck& check) {
    const Limit& limit = check.limit;
    const double now = check.score.value;
    std::vector<std::string> reasons;
    if (limit.min && now < *limit.min - tolerance) {
        reasons.push_back(
            fmt::format("{} is under the minimum of {}.", percent(now), percent(limit.min)));
    }
    const Difference& change = check.difference;
    const double drop = change.delta ? -change.delta->value : 0;
    const bool isTooLarge = limit.maxDrop && drop > *limit.maxDrop + tolerance;
    if (isTooLarge || (limit.noRealDrop && change.verdict == Verdict::Worse)) {
        reasons.push_back(fmt::format(
            "It fell from {} to {}, which is more than {}.", percent(change.a->value),
            percent(change.b->value),
            isTooLarge ? fmt::format("the {:.3g} points allowed", 100 * *limit.maxDrop) : "noise"));
    }
    return joined(reasons, " ");
}

}  // namespace

bool GateCheck::isUnjudged() const {
    if (limit.min || !failure.empty()) return false;
    return !difference.delta ||
           (!limit.maxDrop && !difference.detectableDrop && !difference.isReal());
}

std::string GateCheck::title() const {
    if (scope == GateScope::Overall) return name == "all" ? "overall" : name;
    return scope == GateScope::Segment ? name : fmt::format("{} {}", nameOf(scope), name);
}

std::int64_t GateResult::failures() const {
    return std::ranges::count_if(checks,
                                 [](const GateCheck& check) { return !check.failure.empty(); });
}

GateResult judgeGate(const EvaluationPtr& run, const EvaluationPtr& baseline,
                     const std::vector<GateRule>& rules, const std::vector<Slice>& slices) {
    GateResult result{.metric = std::string(metricName(*run))};
    if (baseline) {
        result.comparison = compare({baseline}, {run}, Weighting::Traffic, slices);
        checkBaseline(*result.comparison);
    }
    std::map<GateScope, Targets> targets;
    for (const GateRule& rule : rules) {
        if (!baseline && (rule.limit.maxDrop || rule.limit.noRealDrop)) {
            throw InputError(
                "A limit on a drop needs a baseline. Give --baseline, or a --config with only "
                "`min` limits.");
        }
        if (!targets.contains(rule.scope))
            targets[rule.scope] = targetsOf(rule.scope, *run, slices);
        requireTarget(rule, targets[rule.scope]);
        for (const auto& [name, outcomes] : targets[rule.scope]) {
            const auto isOwn = [&](const GateRule& other) {
                return other.scope == rule.scope && other.name == name;
            };
            if (rule.name != name && (rule.name != "*" || std::ranges::any_of(rules, isOwn)))
                continue;
            GateCheck& check = result.checks.emplace_back(checkOn(rule, name, run, outcomes));
            if (baseline) check.difference = differenceFor(check, *result.comparison);
            check.failure = failureOf(check);
        }
    }
    if (result.checks.empty())
        throw InputError(
            "No rule of the gate applies to any scored row, so it would check nothing.");
    if (!baseline) return result;
    for (const auto& [name, failure] : structuralFailuresOf(*result.comparison, *baseline, *run)) {
        GateCheck& check = result.checks.emplace_back(
            checkOn({}, name, run, outcomesWhere(*run, inSegment(Segment::None))));
        check.failure = failure;
    }
    return result;
}

std::vector<std::string> describePower(const GateResult& result) {
    std::vector<std::string> sentences;
    std::vector<std::string> unjudged;
    std::int64_t fewest = std::numeric_limits<std::int64_t>::max();
    for (const GateCheck& check : result.checks) {
        const Difference& change = check.difference;
        if (!check.limit.noRealDrop || !check.failure.empty() || !change.delta) continue;
        if (check.isUnjudged()) {
            unjudged.push_back(check.title());
            fewest = std::min(fewest, change.fewestToDetect);
        } else if (check.scope == GateScope::Overall && change.detectableDrop) {
            sentences.push_back(fmt::format(
                "Overall, a drop of {} ({:.1f} points) would have failed; a smaller one can pass "
                "for noise.",
                counted(change.fewestToDetect, "utterance"), 100 * *change.detectableDrop));
        }
    }
    if (!unjudged.empty()) {
        sentences.push_back(
            fmt::format("No drop could have been detected on {}: that takes {} or more to break, "
                        "and the baseline has fewer right. Add test rows, or set a `min`.",
                        listed(unjudged, "or", 3), counted(fewest, "utterance")));
    }
    return sentences;
}

std::string verdictOf(const GateResult& result) {
    std::vector<std::string> failed;
    for (const GateCheck& check : result.checks) {
        if (!check.failure.empty()) failed.push_back(check.title());
    }
    const std::string checks = counted(std::ssize(result.checks), "check");
    if (!failed.empty())
        return fmt::format("Failed {} of {}: {}.", failed.size(), checks, listed(failed, "and", 5));
    const auto unjudged = std::ranges::count_if(result.checks, &GateCheck::isUnjudged);
    return fmt::format(
        "Passed {}{}.", checks,
        unjudged == 0 ? "" : fmt::format(", {} with too few rows to judge", unjudged));
}

}  // namespace tailscope
