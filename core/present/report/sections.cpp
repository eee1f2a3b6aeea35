#include <fmt/format.h>
#include <ranges>

#include "core/analysis/findings/tails.h"
#include "core/analysis/metrics/answers.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "core/present/report/charts.h"
#include "core/present/report/figures.h"

namespace tailscope::report {
namespace {

using TableRows = std::vector<std::vector<Html>>;

constexpr std::size_t maxRows = 10;

Html bySegment(const Figures& figures) {
    TableRows rows;
    const auto add = [&rows](const Html& name, const Scores& scores, Segment segment) {
        rows.push_back({name, bar(scores.semanticAccuracy, segment),
                        describe(scores.semanticAccuracy), withCommas(scores.n),
                        withCommas(scores.distinct)});
    };
    for (const auto& [segment, scores] : figures.segments)
        add(std::string(scopeName(segment)), scores, segment);
    for (const auto& [slice, scores] : figures.slices)
        add(slice.name + element("small", slice.tail.empty() ? figures.shown(describe(slice))
                                                             : explainTail(slice)),
            scores, Segment::None);
    const std::string metric(metricName(*figures.subject.run));
    return section(
        "Scores",
        fmt::format(
            "The {} on {}.{}", metric, figures.subject.rows,
            figures.segments.size() > 1
                ? " The head is the commonest tenth of the traffic, and the tail the rarest tenth."
                : ""),
        table({"Rows", "", "Score>", "n>", "Distinct>"}, rows));
}

Html wrongAnswers(const Figures& figures, const Evaluation& run,
                  const std::vector<std::size_t>& outcomes, std::size_t most) {
    TableRows rows;
    const std::vector<std::size_t> worst = worstFirst(run, outcomes);
    const bool showsConfidence = hasConfidences(run);
    for (const std::size_t at : worst | std::views::take(most)) {
        const Outcome& outcome = run.outcomes[at];
        const WrongAnswer wrong = describeWrong(run, outcome, figures.subject.masks);
        rows.push_back({wrong.text, wrong.expected,
                        element(R"(span class="worse")", wrong.predicted),
                        withCommas(run.gold(outcome).count)});
        if (showsConfidence) rows.back().emplace_back(percent(outcome.prediction.confidence));
    }
    std::vector<std::string> headings{"Utterance", "Expected", "Predicted", "Count>"};
    if (showsConfidence) headings.emplace_back("Confidence>");
    return table(headings, rows);
}

Html changes(const Figures& figures) {
    if (!figures.subject.comparison) return {};
    const Comparison& comparison = *figures.subject.comparison;
    TableRows rows;
    const auto add = [&rows](const std::string& name, const Difference& each) {
        if (!each.delta) return;
        const char* look = each.verdict == Verdict::Worse
                               ? R"(b class="worse")"
                               : (each.verdict == Verdict::Better ? R"(b class="better")" : "span");
        rows.push_back({name, percent(each.a->value), percent(each.b->value),
                        describeChange(each.delta), withCommas(each.n),
                        element(look, std::string(describe(each.verdict)))});
    };
    for (const auto& [segment, each] : comparison.segments)
        add(std::string(scopeName(segment)), each);
    if (comparison.inScope) add("in scope", *comparison.inScope);
    for (const auto& [slice, each] : comparison.slices) add(slice.name, each);
    for (const auto& [label, each] : comparison.labels) {
        if (each.isReal()) add(label, each);
    }
    return section("What changed",
                   fmt::format("From {} to this run, on the same utterances. A label is listed if "
                               "its change is more than noise.",
                               figures.subject.baselineTitle),
                   table({"Rows", "Before>", "Now>", "Change, points>", "n>", "Verdict"}, rows)) +
           section("What broke", "Right before, and wrong now; the commonest first.",
                   wrongAnswers(figures, *comparison.b.front(),
                                comparison.segments.at(Segment::None).broken, maxRows));
}

Html trend(const Figures& figures) {
    if (figures.subject.trend.size() < 2) return {};
    TableRows rows;
    for (const auto& [run, title, created, dataset, scores, change] : figures.subject.trend) {
        rows.push_back({created.substr(0, 10), title + element("small", dataset.toString()),
                        bar(scores.semanticAccuracy), describe(scores.semanticAccuracy),
                        change ? describeChange(change->delta) : "",
                        change ? std::string(describe(change->verdict)) : ""});
    }
    return section("Over time", "The latest runs on this data, each against the one before.",
                   table({"Date", "Run", "", "Score>", "Change, points>", "Verdict"}, rows));
}

Html weakestLabels(const Figures& figures) {
    TableRows rows;
    for (const LabelScores& label : figures.labels | std::views::take(maxRows)) {
        const auto valueOf = [](const std::optional<Estimate>& each) {
            return each ? percent(each->value) : "n/a";
        };
        rows.push_back({label.label, bar(label.f1), describe(label.f1), valueOf(label.recall),
                        valueOf(label.precision), withCommas(label.n)});
    }
    return section("Weakest labels",
                   "Recall is the share of a label's utterances that the model gets; precision is "
                   "how often it is right when it gives the label. F1 joins the two.",
                   table({"Label", "", "F1>", "Recall>", "Precision>", "n>"}, rows));
}

Html confusions(const Figures& figures) {
    TableRows kinds;
    for (const auto& [kind, turns] : figures.mistakes.kinds)
        kinds.push_back({std::string(nameOf(kind)), withCommas(turns.n)});
    TableRows pairs;
    for (const Confused& each : figures.confusions | std::views::take(maxRows)) {
        pairs.push_back(
            {figures.shown(each.gold), figures.shown(each.predicted), withCommas(each.n)});
    }
    return section("Kinds of error", "A turn can have more than one.",
                   table({"Kind", "Turns>"}, kinds)) +
           section("Commonest mix-ups", "The labels that are predicted in place of others.",
                   table({"Expected", "Predicted", "Times>"}, pairs));
}

Html confidence(const Figures& figures) {
    if (!figures.reliability.error) return {};
    Plot answers{"Accuracy against coverage", "Share answered", "Right among those"};
    for (const auto& [segment, scores] : figures.segments) {
        if (segment == Segment::Original) continue;
        const ThresholdSweep sweep(*figures.subject.run, inSegment(segment));
        Line& line = answers.lines.emplace_back(segment);
        for (int step = 0; step <= 100; ++step) {
            const AtThreshold point = sweep.at(step / 100.0);
            if (point.accuracy)
                line.points.push_back({point.answered->value, point.accuracy->value});
        }
    }
    Plot reliability{"Calibration", "Confidence", "Right", {{}}, true};
    for (const ReliabilityBin& bin : figures.reliability.bins)
        reliability.lines[0].points.push_back({bin.confidence, bin.accuracy.value, bin.accuracy});
    return section("Confidence", describe(figures.reliability),
                   element(R"(div class="pair")", draw(answers) + draw(reliability)));
}

Html worstExamples(const Figures& figures) {
    const Evaluation& run = *figures.subject.run;
    std::vector<std::size_t> wrong;
    std::vector<std::size_t> inTail;
    for (std::size_t at = 0; at < run.outcomes.size(); ++at) {
        const Segment segment = run.gold(run.outcomes[at]).segment;
        if (!run.outcomes[at].right && segment != Segment::Original)
            (segment == Segment::Tail ? inTail : wrong).push_back(at);
    }
    return section("Worst examples",
                   "The mistakes that occur most often, and among those the ones that the model is "
                   "surest of.",
                   wrongAnswers(figures, run, wrong, 2 * maxRows)) +
           section("Mistakes in the tail", "Each is rare, so they barely affect the average.",
                   wrongAnswers(figures, run, inTail, maxRows));
}

}  // namespace

Html runSections(const Figures& figures) {
    Html all;
    for (const auto part :
         {bySegment, changes, trend, weakestLabels, confusions, confidence, worstExamples})
        all += part(figures);
    return all;
}

Html dataSections(const Figures& figures) {
    TableRows diluted;
    for (const AuditEntry& entry : figures.diluted | std::views::take(maxRows)) {
        diluted.push_back({entry.symbol.name, figures.shown(joined(entry.triggers, ", ")),
                           percent(entry.strength), percent(entry.coverage), entry.rival});
    }
    TableRows health;
    for (const HealthIssue& finding : figures.health)
        health.push_back({element("b", finding.title), finding.message});
    return section(
               "Diluted labels",
               "Strength is the share of the training utterances with a trigger word that have the "
               "label; coverage is the share of the label's utterances that have a trigger.",
               table({"Label", "Triggers", "Strength>", "Coverage>", "Most diluted by"}, diluted)) +
           section("Health of the data", "What can mislead a score or a model.",
                   table({"Check", "Found"}, health));
}

}  // namespace tailscope::report
