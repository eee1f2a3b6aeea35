#include "core/metrics/comparison.h"

#include <algorithm>
#include <cmath>
#include <format>
#include <unordered_map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/metrics/paired_tests.h"
#include "core/metrics/spans.h"
#include "core/metrics/tally.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr double significance = 0.05;

/// B's, unless A is a later version of the same data set.
DatasetPtr newerOf(const DatasetPtr& a, const DatasetPtr& b) {
    return a->ref.name == b->ref.name && a->ref.version > b->ref.version ? a : b;
}

struct SharedRow {
    const Example* gold = nullptr;
    std::size_t runs = 0;
    bool relabelled = false;
};

/// The rows that every run predicted, by id. A row whose text was edited is another question to
/// the model, and is not shared.
std::unordered_map<std::string_view, SharedRow> sharedRows(const Evaluations& runs,
                                                           const Dataset& newer) {
    std::unordered_map<std::string_view, SharedRow> rows;
    for (const Example& example : newer.examples) {
        if (example.isLabelled()) rows[example.id].gold = &example;
    }
    for (const EvaluationPtr& run : runs) {
        for (const Outcome& outcome : run->outcomes) {
            const Example& gold = run->gold(outcome);
            const auto found = rows.find(gold.id);
            if (found == rows.end() || found->second.gold->text != gold.text) continue;
            SharedRow& row = found->second;
            ++row.runs;
            row.relabelled = row.relabelled || gold.intent != row.gold->intent ||
                             gold.program != row.gold->program ||
                             !sameSpans(gold.slots, row.gold->slots);
        }
    }
    std::erase_if(rows, [&runs](const auto& entry) { return entry.second.runs < runs.size(); });
    return rows;
}

/// The intents that `newer` no longer has, each with the one that most of its rows went to. A model
/// that gives the old name of a renamed or merged intent has made no mistake.
std::map<std::string, std::string> renamings(const Dataset& older, const Dataset& newer) {
    if (older.ref == newer.ref) return {};
    const std::vector<std::string> intents = newer.intents();
    std::unordered_map<std::string_view, std::string_view> intentOf;
    for (const Example& row : newer.examples) intentOf.emplace(row.id, row.intent);
    std::map<std::string, std::vector<std::string_view>> wentTo;
    for (const Example& row : older.examples) {
        if (row.intent.empty() || std::ranges::binary_search(intents, row.intent)) continue;
        if (const auto now = intentOf.find(row.id); now != intentOf.end())
            wentTo[row.intent].push_back(now->second);
    }
    std::map<std::string, std::string> names;
    for (auto& [intent, heirs] : wentTo) {
        std::ranges::sort(heirs);
        const std::string_view middle = heirs[heirs.size() / 2];  // A majority holds the middle.
        const auto moved = std::ranges::count(heirs, middle);
        // One row that moves was merely relabelled.
        if (moved > 1 && 2 * moved > std::ssize(heirs)) names[intent] = middle;
    }
    return names;
}

Evaluations both(Evaluations a, const Evaluations& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

double shareRight(const Evaluations& runs, std::size_t outcome) {
    const auto right = std::ranges::count_if(
        runs, [outcome](const EvaluationPtr& run) { return run->outcomes[outcome].right; });
    return static_cast<double>(right) / static_cast<double>(runs.size());
}

/// Fills in the fixed and broken rows and the p-value.
void testPairs(const Comparison& comparison, const std::vector<double>& weights,
               Difference& difference) {
    const Evaluation& first = *comparison.a.front();
    std::vector<double> byUtterance(weights.size());
    bool unweighted = comparison.a.size() == 1 && comparison.b.size() == 1;
    for (std::size_t at = 0; at < weights.size(); ++at) {
        if (weights[at] == 0) continue;
        const double before = shareRight(comparison.a, at);
        const double after = shareRight(comparison.b, at);
        if (before < 0.5 && after > 0.5) difference.fixed.push_back(at);
        if (before > 0.5 && after < 0.5) difference.broken.push_back(at);
        byUtterance[first.outcomes[at].utterance] += weights[at] * (after - before);
        unweighted = unweighted && weights[at] == 1;
    }
    difference.pValue = unweighted ? exactMcNemar(difference.fixed.size(), difference.broken.size())
                                   : signFlipTest(std::move(byUtterance));
}

Verdict judge(const Difference& difference, bool severalSeeds) {
    if (difference.distinct < fewestToJudge) return Verdict::TooFew;
    const Estimate& delta = *difference.delta;
    // The paired test holds the models fixed; only the interval knows how much seeds vary.
    const bool withinSeeds = severalSeeds && delta.low <= 0 && delta.high >= 0;
    if (*difference.pValue >= significance || withinSeeds) return Verdict::Noise;
    return delta.value > 0 ? Verdict::Better : Verdict::Worse;
}

/// The rows of "all" that have each gold intent, or each function.
std::map<std::string, std::unordered_set<const Example*>> rowsByLabel(const Evaluation& run) {
    std::map<std::string, std::unordered_set<const Example*>> rows;
    for (const Outcome& outcome : run.outcomes) {
        const Example& gold = run.gold(outcome);
        if (gold.segment == Segment::Original) continue;
        for (const std::string& label :
             run.ofPrograms ? functionsIn(gold.program) : std::vector{gold.intent}) {
            rows[label].insert(&gold);
        }
    }
    return rows;
}

}  // namespace

std::string_view describe(Verdict verdict) {
    constexpr std::array<std::string_view, 4> names{"too few to judge", "within noise", "better",
                                                    "worse"};
    return names.at(static_cast<std::size_t>(verdict));
}

std::string describe(const Difference& difference) {
    if (!difference.delta) return "There are no rows to compare.";
    const double points = 100 * difference.delta->value;
    if (difference.verdict == Verdict::TooFew) {
        return std::format("B differs from A by {:+.1f} points on {}: too few to judge.", points,
                           counted(difference.distinct, "distinct utterance"));
    }
    if (std::abs(points) < 0.05) return "B scores the same as A.";
    const double p = *difference.pValue;
    std::string grounds = p < 0.001 ? "p < 0.001" : std::format("p = {:.2g}", p);
    // A small p beside "within noise" would read as a contradiction.
    if (difference.verdict == Verdict::Noise && p < significance) {
        const bool holdsZero = difference.delta->low <= 0 && difference.delta->high >= 0;
        grounds = holdsZero ? "its interval includes 0" : "given how many labels were tested";
    }
    return std::format("B is {:.1f} points {} than A, which is {} noise ({}).", std::abs(points),
                       points > 0 ? "better" : "worse",
                       difference.verdict == Verdict::Noise ? "within" : "more than", grounds);
}

Difference differenceOn(const Comparison& comparison, const RowFilter& filter,
                        Weighting weighting) {
    enum Sum : std::uint8_t { Weight, Right, SumCount };
    ScoreTally tally(SumCount);
    tally.visit(both(comparison.a, comparison.b), filter, weighting,
                [&tally](const Example&, const Outcome& outcome) {
                    tally.add(Weight);
                    if (outcome.right) tally.add(Right);
                });
    if (tally.n() == 0) return {};

    const Bootstrap bootstrap = tally.bootstrap();
    const Statistic accuracy = ratio(Right, Weight);
    const RunRange a{0, comparison.a.size()};
    const RunRange b{a.count, comparison.b.size()};
    Difference difference{.n = tally.n(),
                          .distinct = tally.distinct(),
                          .a = bootstrap.estimate(accuracy, a),
                          .b = bootstrap.estimate(accuracy, b),
                          .delta = bootstrap.difference(accuracy, a, b)};
    testPairs(comparison, weigh(*comparison.a.front(), filter, weighting), difference);
    difference.verdict = judge(difference, a.count + b.count > 2);
    return difference;
}

void allowForMultipleTests(const std::vector<Difference*>& differences) {
    std::vector<Difference*> judged;
    std::vector<double> pValues;
    for (Difference* difference : differences) {
        if (difference->verdict == Verdict::TooFew) continue;
        judged.push_back(difference);
        pValues.push_back(*difference->pValue);
    }
    const std::vector<double> adjusted = holm(pValues);
    for (std::size_t at = 0; at < judged.size(); ++at) {
        if (adjusted[at] >= significance) judged[at]->verdict = Verdict::Noise;
    }
}

Comparison pairUp(const Evaluations& a, const Evaluations& b) {
    if (a.empty() || b.empty()) throw InputError("A comparison needs a run on each side.");
    if (a.front()->ofPrograms != b.front()->ofPrograms) {
        throw InputError(
            "One of these runs predicts programs and the other intents. Compare two of a kind.");
    }
    const DatasetPtr newer = newerOf(a.front()->dataset, b.front()->dataset);
    const auto shared = sharedRows(both(a, b), *newer);
    if (shared.empty()) {
        throw InputError(
            std::format("These runs have no rows in common: one is on {} and the other on {}. "
                        "Compare runs that "
                        "were scored on the same split of one data set, or of its versions.",
                        a.front()->dataset->ref.toString(), b.front()->dataset->ref.toString()));
    }
    const bool intentsOnly = a.front()->hasSlots != b.front()->hasSlots;
    const auto onSharedRows = [&](Evaluations runs) {
        const auto names = renamings(*runs.front()->dataset, *newer);
        for (EvaluationPtr& run : runs) {
            std::vector<Prediction> kept;
            for (const Outcome& outcome : run->outcomes) {
                if (shared.contains(outcome.prediction.id)) kept.push_back(outcome.prediction);
            }
            for (Prediction& each : kept) {
                each.intentOnly = each.intentOnly || intentsOnly;
                if (const auto name = names.find(each.intent); name != names.end())
                    each.intent = name->second;
            }
            run = evaluate(newer, std::move(kept));
        }
        return runs;
    };
    return Comparison{.a = onSharedRows(a),
                      .b = onSharedRows(b),
                      .onlyInA = std::ssize(a.front()->outcomes) - std::ssize(shared),
                      .onlyInB = std::ssize(b.front()->outcomes) - std::ssize(shared),
                      .relabelled = std::ranges::count_if(
                          shared, [](auto& row) { return row.second.relabelled; })};
}

Comparison compare(const Evaluations& a, const Evaluations& b, Weighting weighting) {
    Comparison comparison = pairUp(a, b);
    const RowFilter inAll = inSegment(Segment::None);
    comparison.segments[Segment::None] = differenceOn(comparison, inAll, weighting);
    for (const Segment segment : allSegments) {
        Difference difference = differenceOn(comparison, inSegment(segment), weighting);
        if (difference.n > 0) comparison.segments[segment] = std::move(difference);
    }
    std::vector<Difference*> byLabel;
    for (const auto& [label, rows] : rowsByLabel(*comparison.a.front())) {
        const RowFilter hasLabel = [&rows](const Example& row) { return rows.contains(&row); };
        byLabel.push_back(
            &(comparison.labels[label] = differenceOn(comparison, hasLabel, weighting)));
    }
    allowForMultipleTests(byLabel);
    return comparison;
}

}  // namespace tailscope
