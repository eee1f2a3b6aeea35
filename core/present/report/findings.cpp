#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "core/present/report/figures.h"

namespace tailscope::report {
namespace {

std::string headline(const Figures& figures) {
    const ReportSubject& subject = figures.subject;
    const Scores& all = figures.segments.at(Segment::None);
    if (!all.semanticAccuracy) return {};
    const char* what = subject.run->ofPrograms
                           ? "the whole program"
                           : (subject.run->hasSlots ? "the intent and every slot" : "the intent");
    if (all.inScopeAccuracy && all.outOfScopeRecall) {
        return fmt::format(
            "On {}, the model gets the intent of {} of what is in scope, and declines {} of what "
            "is not. Together, it gets {} right for {} of {}.",
            subject.rows, describe(all.inScopeAccuracy), describe(all.outOfScopeRecall), what,
            percent(all.semanticAccuracy->value), counted(all.n, "utterance"));
    }
    return fmt::format(
        "On {}, the model gets {} right for {} of {}. The true share is likely between {} and {}.",
        subject.rows, what, percent(all.semanticAccuracy->value), counted(all.n, "utterance"),
        percent(all.semanticAccuracy->low), percent(all.semanticAccuracy->high));
}

std::string change(const Figures& figures) {
    if (!figures.subject.comparison) return {};
    const Difference& all = figures.subject.comparison->segments.at(Segment::None);
    if (!all.delta) return {};
    return fmt::format("Against {}, it fixes {} and breaks {}: {:+.1f} points, which is {}.",
                       figures.subject.baselineTitle, counted(std::ssize(all.fixed), "row"),
                       withCommas(std::ssize(all.broken)), 100 * all.delta->value,
                       all.isReal() ? "more than noise" : describe(all.verdict));
}

std::string tail(const Figures& figures) {
    if (figures.segments.size() > 1) return tailGap(figures.segments).sentence;
    return "This data has no head and tail yet, so that average may hide how rare utterances do.";
}

std::string weakSlices(const Figures& figures) {
    const std::optional<Estimate>& all = figures.segments.at(Segment::None).semanticAccuracy;
    std::vector<std::string> weak;
    for (const auto& [slice, scores] : figures.slices) {
        if (scores.semanticAccuracy && scores.semanticAccuracy->high < all->value) {
            weak.push_back(
                fmt::format("“{}” ({})", slice.name, percent(scores.semanticAccuracy->value)));
        }
    }
    return weak.empty()
               ? ""
               : fmt::format("It is clearly under its average on {}.", listed(weak, "and", 4));
}

std::string weakestLabel(const Figures& figures) {
    if (figures.labels.empty()) return {};
    const LabelScores& label = figures.labels.front();
    return fmt::format("The weakest {} is {}, with an F1 of {} on {}.",
                       figures.subject.run->ofPrograms ? "function" : "intent", label.label,
                       describe(label.f1), counted(label.n, "utterance"));
}

std::string commonestConfusion(const Figures& figures) {
    if (figures.confusions.empty() || figures.confusions.front().n < 2) return {};
    const Confused& first = figures.confusions.front();
    return fmt::format("The commonest mix-up is {} taken for {}, {}.", first.gold, first.predicted,
                       counted(first.n, "time"));
}

std::string calibration(const Figures& figures) {
    return figures.reliability.error.value_or(0) >= 0.05 ? describe(figures.reliability) : "";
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

}  // namespace

std::vector<std::string> findingsOf(const Figures& figures) {
    std::vector<std::string> findings;
    if (figures.subject.run) {
        for (const auto find :
             {headline, change, tail, weakSlices, weakestLabel, commonestConfusion, calibration})
            findings.push_back(find(figures));
    } else {
        const Dataset& dataset = *figures.subject.dataset;
        findings.push_back(fmt::format(
            "This data has {} and {}. No model has been scored on it yet.",
            counted(std::ssize(dataset.examples), "row"), labelCounts(profileOf(dataset))));
    }
    findings.push_back(dilution(figures));
    for (const Finding& finding : figures.health) {
        if (finding.kind == "leakage" || finding.kind == "conflicting_labels")
            findings.push_back(finding.message);
    }
    std::erase(findings, "");
    return findings;
}

}  // namespace tailscope::report
