#include "core/analysis/metrics/labels.h"

#include <algorithm>
#include <set>

#include "core/analysis/metrics/paired_tests.h"
#include "core/analysis/metrics/spans.h"
#include "core/analysis/metrics/tally.h"
#include "core/data/intent_set.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// The labels of an example or of a prediction.
template <typename Labelled>
std::set<std::string> labelsOf(LabelKind kind, const Labelled& row) {
    std::set<std::string> labels;
    if (kind == LabelKind::Intent) {
        if (!row.intent.empty()) labels.insert(row.intent);
    } else if (kind == LabelKind::IntentPart) {
        for (std::string& part : partsOf(row.intent)) labels.insert(std::move(part));
    } else if (kind == LabelKind::Slot) {
        for (const Slot& slot : row.slots) labels.insert(slot.label);
    } else {
        for (std::string& function : functionsIn(row.program)) labels.insert(std::move(function));
    }
    return labels;
}

template <typename Labelled>
bool hasLabel(LabelKind kind, const Labelled& row, const std::string& label) {
    return kind == LabelKind::Function ? hasFunction(row.program, label)
                                       : labelsOf(kind, row).contains(label);
}

void addLabels(ScoreTally& tally, LabelKind kind, const Example& gold, const Outcome& outcome) {
    if (kind == LabelKind::Slot) tally.addSpans(gold, outcome.prediction);
    if (kind == LabelKind::Intent) tally.addIntents(gold, outcome);
    if (kind == LabelKind::IntentPart) {
        std::set<std::string> predicted = labelsOf(kind, outcome.prediction);
        for (const std::string& part : labelsOf(kind, gold))
            tally.addLabel(part, true, predicted.erase(part) > 0);
        for (const std::string& part : predicted) tally.addLabel(part, false, true);
    }
    if (kind != LabelKind::Function) return;
    for (const std::string& label : labelsOf(kind, gold))
        tally.addLabel(label, true, outcome.right);
    if (outcome.right) return;
    for (const std::string& label : labelsOf(kind, outcome.prediction))
        tally.addLabel(label, false, true);
}

/// Each label's size and outcomes.
std::map<std::string, LabelScores> findRows(const Evaluation& run, LabelKind kind,
                                            const RowFilter& filter) {
    std::map<std::string, LabelScores> found;
    std::set<std::pair<const LabelScores*, std::size_t>> seen;
    for (std::size_t at = 0; at < run.outcomes.size(); ++at) {
        const Outcome& outcome = run.outcomes[at];
        const Example& gold = run.gold(outcome);
        if (!filter(gold)) continue;
        std::set<std::string> labels = labelsOf(kind, gold);
        for (const std::string& label : labels) {
            LabelScores& scores = found[label];
            scores.n += gold.count;
            scores.distinct += seen.emplace(&scores, outcome.utterance).second ? 1 : 0;
        }
        if (!outcome.right) labels.merge(labelsOf(kind, outcome.prediction));
        for (const std::string& label : labels) found[label].outcomes.push_back(at);
    }
    return found;
}

/// Tallies all the rows, or if `only` is set, the rows that have that label as gold or predicted.
ScoreTally tallyOf(const Evaluations& runs, LabelKind kind, const RowFilter& filter,
                   Weighting weighting, const std::optional<std::string>& only) {
    ScoreTally tally;
    tally.visit(runs, filter, weighting, [&](const Example& gold, const Outcome& outcome) {
        if (!only || hasLabel(kind, gold, *only) || hasLabel(kind, outcome.prediction, *only))
            addLabels(tally, kind, gold, outcome);
    });
    return tally;
}

/// Scores every label, or if `only` is set, that one.
std::vector<LabelScores> scoreSome(const Evaluations& runs, LabelKind kind, const RowFilter& filter,
                                   Weighting weighting, const std::optional<std::string>& only) {
    if (runs.empty() || (kind == LabelKind::Slot && !runs.front()->hasSlots) ||
        (kind == LabelKind::Function) != runs.front()->ofPrograms) {
        return {};
    }
    const ScoreTally tally = tallyOf(runs, kind, filter, weighting, only);
    const Bootstrap totals = tally.bootstrap(false);
    std::map<std::string, LabelScores> found = findRows(*runs.front(), kind, filter);
    std::vector<LabelScores> labels;
    for (const auto& [label, sums] : tally.labels()) {
        if (only && label != *only) continue;
        LabelScores& scores = labels.emplace_back(std::move(found[label]));
        scores.label = label;
        scores.recall = totals.share(sums.both, sums.gold);
        scores.precision = totals.share(sums.both, sums.predicted);
        scores.f1 = f1Of(totals, sums.both, sums.either);
    }
    std::ranges::stable_sort(
        labels, {}, [](const LabelScores& each) { return std::pair(each.f1->value, -each.n); });
    return labels;
}

struct Hits {
    double gold = 0;
    double found = 0;
    double spurious = 0;
};

Hits hitsOf(LabelKind kind, const std::string& label, const Example& gold, const Outcome& outcome) {
    Hits hits;
    if (kind == LabelKind::Slot) {
        for (const Slot& slot : gold.slots) {
            hits.gold += slot.label == label ? 1 : 0;
            hits.found += slot.label == label && isFound(slot, outcome.prediction.slots) ? 1 : 0;
        }
        for (const Slot& slot : outcome.prediction.slots)
            hits.spurious += slot.label == label && !isExpected(slot, gold.slots) ? 1 : 0;
        return hits;
    }
    const bool right = kind == LabelKind::Intent ? outcome.intentRight : outcome.right;
    hits.gold = hasLabel(kind, gold, label) ? 1 : 0;
    hits.found = right ? hits.gold : 0;
    hits.spurious = !right && hasLabel(kind, outcome.prediction, label) ? 1 : 0;
    return hits;
}

/// The p-value of a change in F1. That change is proportional to the sum over utterances of the
/// change in hits, minus half the pooled F1 for each extra prediction, so a sign-flip test is
/// exact.
double testF1(const Evaluations& a, const Evaluations& b, LabelKind kind, const std::string& label,
              const RowFilter& filter) {
    Hits pooled;
    std::map<std::size_t, Hits> changes;  // By utterance.
    for (const auto& [runs, sign] : {std::pair(&a, -1.0), {&b, 1.0}}) {
        for (const EvaluationPtr& run : *runs) {
            for (const std::size_t at : outcomesWhere(*run, filter)) {
                const Outcome& outcome = run->outcomes[at];
                const Hits hits = hitsOf(kind, label, run->gold(outcome), outcome);
                const double weight = static_cast<double>(run->gold(outcome).count) /
                                      static_cast<double>(runs->size());
                pooled.gold += weight * hits.gold;
                pooled.found += weight * hits.found;
                pooled.spurious += weight * hits.spurious;
                changes[outcome.utterance].found += sign * weight * hits.found;
                changes[outcome.utterance].spurious += sign * weight * hits.spurious;
            }
        }
    }
    const double half = pooled.found / (pooled.gold + pooled.found + pooled.spurious);
    std::vector<UtteranceChange> terms;
    terms.reserve(changes.size());
    for (const auto& [utterance, change] : changes)
        terms.push_back({.change = change.found - half * (change.found + change.spurious)});
    return pairedTest(std::move(terms), false).p;
}

/// By gold label, and then predicted label.
using ConfusionCells = std::map<std::pair<std::string, std::string>, ConfusionCell>;

Confusion confusionOf(ConfusionCells cells) {
    std::set<std::string> labels;
    for (const auto& [pair, cell] : cells) labels.insert({pair.first, pair.second});
    Confusion confusion{.labels = {labels.begin(), labels.end()}};
    const auto positionOf = [&confusion](const std::string& label) {
        return std::ranges::lower_bound(confusion.labels, label) - confusion.labels.begin();
    };
    for (auto& [pair, cell] : cells) {
        cell.gold = positionOf(pair.first);
        cell.predicted = positionOf(pair.second);
        confusion.cells.push_back(std::move(cell));
    }
    return confusion;
}

}  // namespace

bool hasIntentSets(const Evaluation& evaluation) {
    return std::ranges::any_of(evaluation.outcomes, [&evaluation](const Outcome& outcome) {
        return partsOf(evaluation.gold(outcome).intent).size() > 1;
    });
}

std::vector<LabelScores> scoreLabels(const Evaluations& runs, LabelKind kind,
                                     const RowFilter& filter, Weighting weighting) {
    return scoreSome(runs, kind, filter, weighting, std::nullopt);
}

LabelScores scoreLabel(const Evaluations& runs, LabelKind kind, const std::string& label,
                       const RowFilter& filter) {
    std::vector<LabelScores> found = scoreSome(runs, kind, filter, Weighting::Traffic, label);
    return found.empty() ? LabelScores{label} : std::move(found.front());
}

std::optional<Estimate> changeInF1(const Evaluations& a, const Evaluations& b, LabelKind kind,
                                   const std::string& label, const RowFilter& filter) {
    Evaluations both = a;
    both.insert(both.end(), b.begin(), b.end());
    const ScoreTally tally = tallyOf(both, kind, filter, Weighting::Traffic, label);
    const auto sums = tally.labels().find(label);
    if (sums == tally.labels().end()) return std::nullopt;
    const auto change =
        tally.bootstrap(true).difference(sums->second.f1(), {0, a.size()}, {a.size(), b.size()});
    if (!change) return change;
    // On few utterances the bootstrap is overconfident, so an exact test must agree with it.
    const double p = testF1(a, b, kind, label, filter);
    return p < significance ? *change : reconciled(*change, p, significance);
}

Confusion intentConfusion(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting) {
    const std::vector<double> weights = weigh(evaluation, filter, weighting);
    ConfusionCells cells;
    for (std::size_t at = 0; at < weights.size(); ++at) {
        if (weights[at] == 0) continue;
        const Outcome& outcome = evaluation.outcomes[at];
        const std::string& gold = evaluation.gold(outcome).intent;
        const std::string predicted =
            outcome.prediction.intent.empty() ? "(no answer)" : outcome.prediction.intent;
        ConfusionCell& cell = cells[{gold, predicted}];
        cell.weight += weights[at];
        cell.outcomes.push_back(at);
    }
    return confusionOf(std::move(cells));
}

Confusion intentConfusion(const Evaluations& seeds, const RowFilter& filter, Weighting weighting) {
    ConfusionCells cells;
    for (const EvaluationPtr& seed : seeds) {
        const Confusion own = intentConfusion(*seed, filter, weighting);
        for (const ConfusionCell& part : own.cells) {
            ConfusionCell& cell = cells[{own.labels[part.gold], own.labels[part.predicted]}];
            cell.weight += part.weight / static_cast<double>(seeds.size());
            std::vector<std::size_t> both;
            std::ranges::set_union(cell.outcomes, part.outcomes, std::back_inserter(both));
            cell.outcomes = std::move(both);
        }
    }
    return confusionOf(std::move(cells));
}

}  // namespace tailscope
