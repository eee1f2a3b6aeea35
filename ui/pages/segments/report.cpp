#include "ui/pages/segments/report.h"

#include <algorithm>
#include <map>

#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

QString titleOf(const SegmentsReport& report, Segment segment) {
    if (!report.run().crossValidated) return titleOf(segment, report.run().mainSplit());
    return titleOf(segment, Split::Train) + ", cross-validated";
}

QString noteOnAnswers(const SeedGroup& group) {
    return (group.runs.size() > 1 ? "That is over all seeds; the answers below are from "
                                  : "The answers are from ") +
           qt(group.first().title) + '.';
}

QColor colourOf(const SegmentsReport& report, const SeedGroup& group) {
    std::map<std::string, int> ofMethod;
    std::vector<QColor> taken;
    taken.reserve(report.groups.size());
    for (const SeedGroup& each : report.groups)
        taken.push_back(colourOfMethod(each.first().method, ofMethod[each.first().method]++));
    // Imported runs have no method colour, so they take the first unused colours.
    std::size_t rank = 0;
    for (std::size_t at = 0; at < taken.size(); ++at) {
        const Run& run = report.groups[at].first();
        if (run.isImported()) {
            while (rank < taken.size() && std::ranges::count(taken, colourOfRun(rank)) > 0) ++rank;
            taken[at] = colourOfRun(rank);
        }
        if (run.group == group.first().group) return taken[at];
    }
    return colourOfMethod(group.first().method);
}

std::vector<Metric> metricsFor(const SegmentsReport& report) {
    const Evaluation& evaluation = *report.group().evaluations.front();
    if (evaluation.ofPrograms) {
        return {
            {"Exact match", "The share of programs that equal the gold one in canonical form.",
             &Scores::exactMatch},
            {"Leaderboard",
             "SMCalFlow's figure: an exact match on a turn whose references were resolved rightly.",
             &Scores::leaderboard},
            {"Malformed", "The share of programs that do not parse.", &Scores::malformed}};
    }
    std::vector<Metric> metrics{
        {"Intent accuracy", "The share whose intent is right.", &Scores::intentAccuracy}};
    if (evaluation.hasSlots) {
        metrics = {
            {"Semantic accuracy", "The share whose intent and every slot are right.",
             &Scores::semanticAccuracy, true},
            metrics[0],
            {"Slot F1", "F1 on slot spans, weighted by each type's gold count.", &Scores::slotF1},
            {"Slot F1 (micro)", "F1 over all slot spans at once, as most papers report it.",
             &Scores::slotF1Micro}};
    }
    metrics.push_back({"Macro F1", "The mean F1 of the intents, each of which counts the same.",
                       &Scores::macroF1});
    if (std::ranges::any_of(evaluation.outcomes, &Outcome::malformed))
        metrics.push_back(
            {"Malformed", "The share of answers that are no intent.", &Scores::malformed});
    if (!evaluation.dataset->traits.outOfScope.empty()) {
        metrics.insert(
            metrics.end(),
            {{"In-scope accuracy", "Accuracy on the utterances that are not out of scope.",
              &Scores::inScopeAccuracy},
             {"Out-of-scope recall", "The share of out-of-scope utterances that were turned away.",
              &Scores::outOfScopeRecall},
             {"Out-of-scope precision", "The share of those turned away that were out of scope.",
              &Scores::outOfScopePrecision},
             {"In-scope best guess", "In-scope accuracy before any threshold.",
              &Scores::inScopeTop1},
             {"Out-of-scope AUROC",
              "How often an out-of-scope utterance is less sure than one in scope.",
              &Scores::outOfScopeAuroc}});
    }
    return metrics;
}

}  // namespace tailscope::ui
