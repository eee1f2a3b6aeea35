#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/metrics/answers.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "core/present/report/figures.h"

namespace tailscope::report {
namespace {

std::string change(const Figures& figures) {
    if (!figures.subject.comparison) return {};
    const Difference& all = figures.subject.comparison->segments.at(Segment::None);
    if (!all.delta) return {};
    return fmt::format(
        "Against the baseline run, it fixes {} and breaks {}: {:+.1f} points, which is {}.",
        counted(std::ssize(all.fixed), "row"), withCommas(std::ssize(all.broken)),
        100 * all.delta->value, all.isReal() ? "more than noise" : describe(all.verdict));
}

std::string tail(const Figures& figures) {
    return figures.segments.size() > 1 ? tailGap(figures.segments).sentence : "";
}

std::string weakSlices(const Figures& figures) {
    const std::optional<Estimate>& all = figures.segments.at(Segment::None).semanticAccuracy;
    std::vector<std::string> weak;
    for (const auto& [slice, scores] : figures.slices) {
        if (slice.tail.empty() && scores.semanticAccuracy &&
            scores.semanticAccuracy->high < all->value) {
            weak.push_back(
                fmt::format("“{}” ({})", slice.name, percent(scores.semanticAccuracy->value)));
        }
    }
    return weak.empty()
               ? ""
               : fmt::format("It is clearly under its average on {}.", listed(weak, "and", 4));
}

std::string dilution(const Figures& figures) {
    const auto weak = std::ranges::find_if(figures.diluted, [](const AuditEntry& each) {
        return each.strength < 0.75 && each.distinct >= 10;
    });
    if (weak == figures.diluted.end()) return {};
    return fmt::format(
        "The words that mark {} ({}) are diluted: only {} of the training utterances that have "
        "them are labelled so.",
        weak->symbol.name, figures.shown(joined(weak->triggers, ", ")), percent(weak->strength));
}

std::vector<std::string> summaryOf(const Figures& figures) {
    const ReportSubject& subject = figures.subject;
    if (subject.run) {
        std::vector<std::string> sentences{summarise(subject.findings, subject.rows),
                                           change(figures), tail(figures), weakSlices(figures)};
        std::ranges::copy(subject.findings.notes, std::back_inserter(sentences));
        for (const FollowUp& each : subject.followUps) {
            if (each.status == "gone")
                sentences.push_back("Gone since the run before: " +
                                    figures.shown(each.finding.title));
        }
        return sentences;
    }
    const Dataset& dataset = *subject.dataset;
    std::vector<std::string> sentences{
        fmt::format("This data has {} and {}. No model has been scored on it yet.",
                    counted(std::ssize(dataset.examples), "row"), labelCounts(profileOf(dataset))),
        dilution(figures)};
    for (const HealthIssue& issue : figures.health) {
        if (issue.kind == "leakage" || issue.kind == "conflicting_labels")
            sentences.push_back(issue.message);
    }
    return sentences;
}

Html itemFor(const Figures& figures, const Finding& finding) {
    const Evaluation& run = *figures.subject.run;
    Html examples;
    for (const std::size_t at : finding.examples(run)) {
        const WrongAnswer wrong = describeWrong(run, run.outcomes[at], figures.subject.masks);
        examples += element("li", fmt::format("“{}”: expected {}, got {}", wrong.text,
                                              wrong.expected, wrong.predicted));
    }
    const std::string worth =
        finding.errors > 0 ? fmt::format("It explains {:.0f}% of the errors. ", 100 * finding.share)
                           : "";
    return element("li", element("b", figures.shown(finding.title)) +
                             element("p", worth + figures.shown(finding.detail)) +
                             element(R"(ul class="examples")", examples) +
                             element(R"(p class="next")",
                                     "Next: " + figures.shown(finding.next.title()) + "."));
}

}  // namespace

Html opening(const Figures& figures) {
    Html summary;
    for (const std::string& sentence : summaryOf(figures)) {
        if (!sentence.empty()) summary += element("li", sentence);
    }
    Html items;
    for (const Finding& finding : figures.subject.findings.all) items += itemFor(figures, finding);
    return element(R"(section class="findings")",
                   element("h2", "In short") + element("ul", summary)) +
           section("Findings", "The most worth doing first. No error is counted twice.",
                   items.empty() ? items : element("ol", items));
}

}  // namespace tailscope::report
