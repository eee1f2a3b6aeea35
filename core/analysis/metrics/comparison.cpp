#include "core/analysis/metrics/comparison.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>

#include "core/analysis/metrics/spans.h"
#include "core/base/error.h"
#include "core/data/merge.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// B's data set, unless A's is a later version of the same one.
DatasetPtr newerOf(const DatasetPtr& a, const DatasetPtr& b) {
    return a->ref.name == b->ref.name && a->ref.version > b->ref.version ? a : b;
}

struct SharedRow {
    const Example* gold = nullptr;
    std::size_t runs = 0;
    bool relabelled = false;
};

/// The rows that every run predicted, by id. A row whose text was edited is a different input to
/// the model, and does not count as shared.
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
    std::map<std::string, std::vector<std::string>> wentTo;
    for (const Example& row : older.examples) {
        if (row.intent.empty() || std::ranges::binary_search(intents, row.intent)) continue;
        if (const auto now = intentOf.find(row.id); now != intentOf.end())
            wentTo[row.intent].emplace_back(now->second);
    }
    std::map<std::string, std::string> names;
    for (const auto& [intent, newIntents] : wentTo) {
        // If only one row moved, that is a relabelling and not a rename.
        const std::string majority = majorityOf(newIntents);
        if (newIntents.size() > 1 && !majority.empty()) names[intent] = majority;
    }
    return names;
}

Evaluations both(Evaluations a, const Evaluations& b) {
    a.insert(a.end(), b.begin(), b.end());
    return a;
}

}  // namespace

RowFilter inScopeOf(const Dataset& dataset) {
    return [outOfScope = dataset.traits.outOfScope](const Example& row) {
        return row.segment != Segment::Original && row.intent != outOfScope;
    };
}

std::map<std::string, std::vector<std::size_t>> outcomesByLabel(const Evaluation& run) {
    std::map<std::string, std::vector<std::size_t>> outcomes;
    for (const std::size_t at : outcomesWhere(run, inSegment(Segment::None))) {
        const Example& gold = run.gold(run.outcomes[at]);
        for (const std::string& label :
             run.ofPrograms ? functionsIn(gold.program) : std::vector{gold.intent}) {
            std::vector<std::size_t>& own = outcomes[label];
            if (own.empty() || own.back() != at) own.push_back(at);
        }
    }
    return outcomes;
}

Difference differenceOn(const Comparison& comparison, const RowFilter& filter,
                        Weighting weighting) {
    return differenceOn(comparison.a, comparison.b, outcomesWhere(*comparison.a.front(), filter),
                        weighting);
}

Comparison pairUp(const Evaluations& a, const Evaluations& b) {
    if (a.empty() || b.empty()) throw InputError("A comparison needs a run on each side.");
    if (a.front()->ofPrograms != b.front()->ofPrograms) {
        throw InputError(
            "One of these runs predicts programs and the other intents. Compare runs of the same "
            "task.");
    }
    const DatasetPtr newer = newerOf(a.front()->dataset, b.front()->dataset);
    const auto shared = sharedRows(both(a, b), *newer);
    if (shared.empty()) {
        throw InputError(
            fmt::format("These runs have no rows in common: one is on {} and the other on {}. "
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
                if (shared.contains(outcome.prediction.id)) kept.push_back(outcome.guess());
            }
            for (Prediction& each : kept) {
                each.intentOnly = each.intentOnly || intentsOnly;
                const auto name = names.find(each.label());
                if (name != names.end()) each.judgedAs = name->second;
            }
            run = evaluate(newer, std::move(kept), run->threshold);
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

Comparison compare(const Evaluations& a, const Evaluations& b, Weighting weighting,
                   const std::vector<Slice>& slices) {
    Comparison comparison = pairUp(a, b);
    const Evaluation& first = *comparison.a.front();
    comparison.segments[Segment::None] =
        differenceOn(comparison, inSegment(Segment::None), weighting);
    std::vector<Difference*> parts;
    for (const Segment segment : allSegments) {
        Difference difference = differenceOn(comparison, inSegment(segment), weighting);
        if (difference.n > 0)
            parts.push_back(&(comparison.segments[segment] = std::move(difference)));
    }
    comparison.slices.reserve(slices.size());
    for (const Slice& slice : slices) {
        comparison.slices.push_back({slice, differenceOn(comparison, inSlice(slice), weighting)});
        parts.push_back(&comparison.slices.back().difference);
    }
    for (const auto& [label, outcomes] : outcomesByLabel(first))
        parts.push_back(&(comparison.labels[label] =
                              differenceOn(comparison.a, comparison.b, outcomes, weighting)));
    if (comparison.labels.size() > 1 &&
        comparison.labels.contains(first.dataset->traits.outOfScope))
        parts.push_back(&comparison.inScope.emplace(
            differenceOn(comparison, inScopeOf(*first.dataset), weighting)));
    allowForMultipleTests(parts);
    return comparison;
}

const Outcome& majorityOutcome(const Evaluations& runs, std::size_t outcome, bool right) {
    const auto found = std::ranges::find(
        runs, right, [outcome](const EvaluationPtr& run) { return run->outcomes[outcome].right; });
    return (*found)->outcomes[outcome];
}

}  // namespace tailscope
