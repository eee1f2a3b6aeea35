// Each error starts with its whole count to give. A finding takes its excess share of what its
// errors have left, so the findings never add up to more than the errors. Those from the search
// take first, being the most specific; the others take in order of size.

#include "core/analysis/findings/findings.h"

#include <fmt/format.h>
#include <unordered_set>

#include "core/analysis/findings/scored_rows.h"
#include "core/analysis/metrics/answers.h"
#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/rejudge.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

using findings::Claim;
using findings::ScoredRows;

class Ledger {
public:
    explicit Ledger(const ScoredRows& rows) : rows_(rows), left_(rows.run.outcomes.size()) {
        for (const std::size_t at : rows.wrong)
            left_[at] = static_cast<double>(rows.gold(at).count);
    }

    [[nodiscard]] double worthOf(const Claim& claim) const {
        double sum = 0;
        for (const std::size_t at : claim.finding.wrong) sum += left_[at];
        return claim.excess * sum;
    }

    /// Adds the finding to `all`, unless it is small or mostly repeats those before it.
    void take(Claim claim, std::vector<Finding>& all) {
        Finding& finding = claim.finding;
        const double worth = worthOf(claim);
        const auto errors = static_cast<double>(rows_.trafficOf(rows_.wrong));
        const bool isSmall =
            rows_.utterancesIn(finding.wrong) < 3 || worth < std::max(2.0, 0.01 * errors);
        const bool repeats =
            worth < 0.3 * claim.excess * static_cast<double>(rows_.trafficOf(finding.wrong));
        if (finding.key != "leakage" && (isSmall || repeats)) return;
        for (const std::size_t at : finding.wrong) left_[at] *= 1 - claim.excess;
        finding.errors = static_cast<std::int64_t>(worth + 1e-9);
        finding.share = errors > 0 ? static_cast<double>(finding.errors) / errors : 0;
        finding.wrong = worstFirst(rows_.run, std::move(finding.wrong));
        all.push_back(std::move(finding));
    }

private:
    const ScoredRows& rows_;
    std::vector<double> left_;
};

/// What a model would get that always gives the commonest answer.
std::string describeTrivialModel(const Evaluation& run) {
    std::map<std::string_view, double> right;
    double traffic = 0;
    for (const std::size_t at : outcomesWhere(run, inSegment(Segment::None))) {
        const Example& gold = run.gold(run.outcomes[at]);
        traffic += static_cast<double>(gold.count);
        if (!run.hasSlots || gold.slots.empty())
            right[run.ofPrograms ? gold.program : gold.intent] += static_cast<double>(gold.count);
    }
    const auto best =
        std::ranges::max_element(right, {}, [](const auto& each) { return each.second; });
    const bool declines = best != right.end() && best->first == run.dataset->traits.outOfScope;
    return fmt::format("{} would get {}.",
                       declines ? "Declining everything" : "Always giving the commonest answer",
                       percent(best == right.end() ? 0 : best->second / traffic));
}

}  // namespace

std::string NextStep::title() const {
    switch (kind) {
        case Kind::AddExamples:
            return symbol.name.empty() ? "Add examples" : "Add examples of " + symbol.name;
        case Kind::ReviewSymbol: return "Review the rows near " + symbol.name;
        case Kind::ReviewLabels: return "Review likely label errors";
        case Kind::ReviewConflicts: return "Review conflicting labels";
        case Kind::Merge: return fmt::format("Merge {} into {}", symbol.name, other);
        case Kind::Threshold: return "Choose a threshold";
        case Kind::Fix: return "Try the remedy on " + symbol.name;
        case Kind::Health: return "Check the data";
        case Kind::Programs: break;
    }
    return "Look at the programs";
}

std::vector<std::size_t> Finding::examples(const Evaluation& run) const {
    std::vector<std::size_t> shown;
    for (const bool wantsNewCause : {true, false}) {
        for (const std::size_t at : wrong) {
            if (shown.size() == 3) break;
            const Outcome& own = run.outcomes[at];
            const auto isRepeat = [&](std::size_t place) {
                const Outcome& other = run.outcomes[place];
                return other.utterance == own.utterance ||
                       (wantsNewCause && diagnose(run, other).cause == diagnose(run, own).cause);
            };
            if (std::ranges::none_of(shown, isRepeat)) shown.push_back(at);
        }
    }
    return shown;
}

Findings findFaults(const FindingsInput& input, const Task& task) {
    task.advance("Reading the answers", 0);
    const ScoredRows rows(input, task);
    Findings result{input.run, rows.trafficOf(rows.wrong), {}, causesAmong(rows.run, rows.wrong)};
    Ledger ledger(rows);
    task.advance("Searching for weak slices", 0.2);
    for (Claim& claim : searchSlicesAndPairs(rows, task)) ledger.take(std::move(claim), result.all);
    task.advance("Looking for other causes", 0.7);
    for (std::vector<Claim> claims = knownCauses(rows, task); !claims.empty();) {
        const auto largest = std::ranges::max_element(
            claims, {}, [&ledger](const Claim& each) { return ledger.worthOf(each); });
        ledger.take(std::move(*largest), result.all);
        claims.erase(largest);
    }
    std::ranges::stable_sort(result.all, std::greater(), &Finding::errors);

    if (result.errors == 0) {
        result.notes.emplace_back(
            "The model makes no errors on these rows. Harder or fresher test rows would show "
            "more.");
    } else if (result.all.empty()) {
        result.notes.emplace_back(
            "The errors have no pattern that is beyond chance. More test rows would show smaller "
            "ones.");
    }
    if (rows.trainingRows.empty())
        result.notes.emplace_back(
            "This data has no training rows, so familiarity, unseen values, dilution and labels "
            "were not checked.");
    return result;
}

std::string summarise(const Findings& findings, const std::string& rows) {
    const Evaluation& run = *findings.run;
    const Scores all = score({findings.run}, inSegment(Segment::None));
    if (!all.semanticAccuracy) return {};
    const char* what = run.ofPrograms ? "the whole program"
                                      : (run.hasSlots ? "the intent and every slot" : "the intent");
    std::string text = fmt::format("On {}, the model gets {} right for {} of {}. {}", rows, what,
                                   describe(all.semanticAccuracy), counted(all.n, "utterance"),
                                   describeTrivialModel(run));
    if (all.inScopeAccuracy && all.outOfScopeRecall) {
        text +=
            fmt::format(" It understands {} of what is in scope, and declines {} of what is not.",
                        percent(all.inScopeAccuracy->value), percent(all.outOfScopeRecall->value));
    }
    return text;
}

std::vector<FollowUp> followUp(const Findings& earlier, const Findings& now) {
    const Comparison paired = pairUp({earlier.run}, {now.run});
    return transformed(earlier.all, [&](const Finding& finding) {
        std::unordered_set<std::string_view> ids;
        for (const std::size_t at : finding.outcomes)
            ids.insert(earlier.run->outcomes[at].prediction.id);
        // The declined rows were chosen for being wrong, and so could only improve.
        const RowFilter rows =
            finding.kind == "out_of_scope"
                ? inSegment(Segment::None)
                : RowFilter([&ids](const Example& row) { return ids.contains(row.id); });
        const Comparison judged =
            finding.isError ? rejudged(paired.a, paired.b, std::not_fn(finding.isError)) : paired;
        FollowUp result{finding, differenceOn(judged, rows)};
        const Difference& change = result.change;
        const bool isListed = std::ranges::count(now.all, finding.key, &Finding::key) > 0;
        // A finding can also leave the list by falling just short of significance.
        const double fixed = change.delta ? change.delta->value * static_cast<double>(change.n) : 0;
        if (!isListed && 2 * fixed >= static_cast<double>(finding.errors)) {
            result.status = "gone";
        } else if (change.isReal()) {
            result.status = change.verdict == Verdict::Better ? "smaller" : "worse";
        } else {
            result.status = "still there";
        }
        return result;
    });
}

}  // namespace tailscope
