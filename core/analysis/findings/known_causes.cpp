// The findings that need no search, since their groups are fixed in advance.

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/analysis/findings/scored_rows.h"
#include "core/analysis/metrics/confidence.h"
#include "core/analysis/metrics/mistakes.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope::findings {
namespace {

using enum NextStep::Kind;
using Claims = std::vector<Claim>;

/// The share of a group's errors that is beyond the others' rate; 0 if that could be chance.
double excessOf(const ScoredRows& rows, const Outcomes& group, const Outcomes& others,
                const std::function<bool(std::size_t)>& isError) {
    constexpr double level = 0.01;
    if (group.empty() || others.empty()) return 0;
    const std::int64_t errors = rows.utterancesIn(where(group, isError));
    const std::int64_t size = rows.utterancesIn(group);
    const double pooled = static_cast<double>(errors + rows.utterancesIn(where(others, isError))) /
                          static_cast<double>(size + rows.utterancesIn(others));
    if (logBinomialTail(errors, size, pooled) > std::log(level)) return 0;
    const auto rateOf = [&](const Outcomes& all) {
        return static_cast<double>(rows.trafficOf(where(all, isError))) /
               static_cast<double>(rows.trafficOf(all));
    };
    return std::max(0.0, 1 - rateOf(others) / rateOf(group));
}

/// The commonest slot type among these errors, and a sentence on it and on their causes.
void describeSlotErrors(const ScoredRows& rows, Finding& finding) {
    std::map<std::string, std::int64_t> byType;
    for (const std::size_t at : finding.wrong)
        byType[rows.diagnoses[at].slotType] += rows.gold(at).count;
    const auto& [type, count] =
        *std::ranges::max_element(byType, {}, [](const auto& each) { return each.second; });
    finding.detail = fmt::format("The slot that fails most is {}, {}. {}", type,
                                 counted(count, "time"), rows.describeCauses(finding.wrong));
    finding.isError = [](const Example& /*gold*/, const Outcome& answer) {
        return answer.intentRight && !answer.right;
    };
    finding.next = {AddExamples, rows.commonestLabel(where(finding.wrong, [&](std::size_t at) {
                        return rows.diagnoses[at].slotType == type;
                    }))};
}

void addSlots(const ScoredRows& rows, Claims& claims) {
    const auto isSlotError = [&rows](std::size_t at) {
        return !rows.run.outcomes[at].right && isAboutSlots(rows.diagnoses[at].cause);
    };
    const Outcomes unseen =
        where(rows.all, [&rows](std::size_t at) { return rows.hasUnseenValue[at]; });
    const Outcomes seen = where(rows.all, [&rows](std::size_t at) {
        return !rows.hasUnseenValue[at] && !rows.isOutOfScope(at);
    });
    const double excess = excessOf(rows, unseen, seen, isSlotError);
    if (excess > 0) {
        Finding finding{
            .kind = "unseen_values",
            .title = fmt::format("With a slot value that training never saw, {} of utterances are "
                                 "right, against {} without.",
                                 percent(rows.accuracyOn(unseen)), percent(rows.accuracyOn(seen))),
            .outcomes = unseen,
            .wrong = where(unseen, isSlotError)};
        describeSlotErrors(rows, finding);
        claims.push_back({std::move(finding), excess});
    }
    const Outcomes& rest = excess > 0 ? seen : rows.all;
    Finding finding{.kind = "slots", .wrong = where(rest, isSlotError)};
    if (finding.wrong.empty()) return;
    finding.outcomes = where(
        rest, [&](std::size_t at) { return !rows.gold(at).slots.empty() || isSlotError(at); });
    finding.title = fmt::format("In {} the intent is right and a slot is wrong{}.",
                                counted(rows.trafficOf(finding.wrong), "utterance"),
                                excess > 0 ? ", though training has all their values" : "");
    describeSlotErrors(rows, finding);
    claims.push_back({std::move(finding)});
}

void addTails(const ScoredRows& rows, Claims& claims) {
    const auto isWrong = [&rows](std::size_t at) { return !rows.run.outcomes[at].right; };
    const auto add = [&](const char* kind, const char* which, const Outcomes& among,
                         const std::function<bool(std::size_t)>& isIn) {
        const Outcomes group = where(among, isIn);
        const Outcomes others = where(among, std::not_fn(isIn));
        const double excess = excessOf(rows, group, others, isWrong);
        if (excess == 0) return;
        const Outcomes wrong = rows.errorsAmong(group);
        claims.push_back(
            {{.kind = kind,
              .title = fmt::format(
                  "Only {} of the utterances {} are right, against {} of the others.",
                  percent(rows.accuracyOn(group)), which, percent(rows.accuracyOn(others))),
              .detail = std::string(
                  trimmed("More varied examples help here. " + rows.describeCauses(wrong))),
              .next = {rows.run.ofPrograms ? Programs : AddExamples, rows.commonestLabel(wrong)},
              .outcomes = group,
              .wrong = wrong},
             excess});
    };
    add("unfamiliar", "that are least like the training phrases",
        where(rows.all, [&rows](std::size_t at) { return !rows.isOutOfScope(at); }),
        [&rows](std::size_t at) { return rows.isUnfamiliar[at]; });
    add("tail", "that are rarest in traffic", rows.all,
        [&rows](std::size_t at) { return rows.gold(at).segment == Segment::Tail; });
}

/// Answering strangers and declining good guesses are two sides of one threshold.
void addScope(const ScoredRows& rows, Claims& claims) {
    const Outcomes strangers =
        where(rows.all, [&rows](std::size_t at) { return rows.isOutOfScope(at); });
    const Outcomes answered = where(strangers, [&rows](std::size_t at) {
        return rows.hasCause(at, Cause::AnsweredOutOfScope);
    });
    const auto isGoodGuess = [&rows](std::size_t at) {
        return rows.hasCause(at, Cause::Declined) &&
               rows.run.outcomes[at].guess().label() == rows.gold(at).intent;
    };
    const Outcomes declined = where(rows.wrong, isGoodGuess);
    if (answered.empty() && declined.empty()) return;
    std::vector<std::string> clauses;
    if (!answered.empty())
        clauses.push_back(fmt::format("answers {} of the {} that are out of scope",
                                      withCommas(rows.trafficOf(answered)),
                                      counted(rows.trafficOf(strangers), "utterance")));
    if (!declined.empty())
        clauses.push_back(fmt::format("declines {} whose intent it guessed rightly",
                                      counted(rows.trafficOf(declined), "utterance")));
    Finding finding{.kind = "out_of_scope", .title = fmt::format("The model {}.", listed(clauses))};
    finding.outcomes =
        where(rows.all, [&](std::size_t at) { return rows.isOutOfScope(at) || isGoodGuess(at); });
    finding.wrong = where(finding.outcomes, [&](std::size_t at) {
        return rows.hasCause(at, Cause::AnsweredOutOfScope) || isGoodGuess(at);
    });

    finding.isError = [outOfScope = rows.dataset.traits.outOfScope](const Example& gold,
                                                                    const Outcome& answer) {
        return !answer.intentRight &&
               (gold.intent == outOfScope || answer.guess().label() == gold.intent);
    };

    double gain = 0;
    if (hasConfidences(rows.run) && !strangers.empty()) {
        const ThresholdSweep sweep(rows.run, inSegment(Segment::None));
        const double now =
            1 - static_cast<double>(rows.trafficOf(where(
                    rows.wrong,
                    [&rows](std::size_t at) { return !rows.run.outcomes[at].intentRight; }))) /
                    static_cast<double>(rows.trafficOf(rows.all));
        for (const AtThreshold& at : sweep.scopeCurve())
            gain = std::max(gain, at.overall.value_or(Estimate()).value - now);
    }
    // The best threshold on these same rows is flattered, so a small gain is no reason to move it.
    if (gain >= 0.03 || strangers.empty()) {
        finding.next = {Threshold};
        if (gain > 0)
            finding.detail =
                fmt::format("Another threshold would gain up to {:.1f} points.", 100 * gain);
    } else {
        const bool declinesMore = rows.trafficOf(declined) > rows.trafficOf(answered);
        finding.next = {AddExamples, declinesMore ? rows.commonestLabel(declined)
                                                  : Symbol{.name = rows.dataset.traits.outOfScope}};
        finding.detail =
            fmt::format("{}Training needs real utterances, both in scope and out of it.",
                        hasConfidences(rows.run)
                            ? "Another threshold would only trade one kind of error for the other. "
                            : "");
    }
    claims.push_back({std::move(finding)});
}

/// Errors that copy the label of their nearest training row, whose own neighbours dispute it.
void addLabelErrors(const ScoredRows& rows, Claims& claims, const Task& task) {
    constexpr std::size_t witnesses = 5;
    const auto intentOf = [&rows](const Neighbour& each) -> const std::string& {
        return rows.dataset.examples[each.row].intent;
    };
    const Outcomes confused = where(
        rows.wrong, [&rows](std::size_t at) { return rows.hasCause(at, Cause::WrongIntent); });
    const auto nearest = rows.input.index.nearestTraining(
        transformed(confused, [&rows](std::size_t at) { return rows.run.outcomes[at].row; }), 1,
        task);
    Outcomes copied;
    Rows sources;
    for (std::size_t at = 0; at < confused.size(); ++at) {
        if (nearest[at].empty() ||
            intentOf(nearest[at][0]) != rows.run.outcomes[confused[at]].prediction.label())
            continue;
        copied.push_back(confused[at]);
        sources.push_back(nearest[at][0].row);
    }
    const auto around = rows.input.index.nearestTraining(sources, witnesses, task);
    Finding finding{.kind = "labels", .next = {ReviewLabels}};
    for (std::size_t at = 0; at < copied.size(); ++at) {
        const std::string& given = rows.dataset.examples[sources[at]].intent;
        if (std::ranges::count(around[at], given, intentOf) > 0 ||
            std::cmp_less(std::ranges::count(around[at], rows.gold(copied[at]).intent, intentOf),
                          witnesses - 1))
            continue;
        finding.wrong.push_back(copied[at]);
        finding.trainingRows.push_back(sources[at]);
    }
    sortUnique(finding.trainingRows);
    finding.outcomes = finding.wrong;
    finding.title = fmt::format("The model copies {} that may be mislabelled.",
                                counted(std::ssize(finding.trainingRows), "training phrase"));
    finding.detail =
        "Each is the nearest training phrase to an error, and lies among phrases of the intent "
        "that was expected.";
    claims.push_back({std::move(finding)});
}

void addProgramErrors(const ScoredRows& rows, Claims& claims, const Task& task) {
    const MistakeSummary mistakes = countMistakes(rows.run, inSegment(Segment::None), task);
    const auto swaps =
        transformed(std::span(mistakes.substitutions)
                        .first(std::min<std::size_t>(3, mistakes.substitutions.size())),
                    [](const Substitution& each) {
                        return fmt::format("{} in place of {} ({})", each.predicted, each.gold,
                                           withCommas(each.turns.n));
                    });
    for (const auto& [kind, turns] : mistakes.kinds) {
        const bool hasSwaps = kind == MistakeKind::WrongFunction && !swaps.empty();
        claims.push_back(
            {{.kind = "programs",
              .key = fmt::format("programs {}", nameOf(kind)),
              .title = fmt::format("{} an error of the kind “{}”.",
                                   counted(turns.n, "program has", "programs have"), nameOf(kind)),
              .detail = hasSwaps ? "The commonest: " + listed(swaps) + '.' : "",
              .next = {Programs},
              .outcomes = turns.outcomes,
              .wrong = turns.outcomes}});
    }
}

void addHealth(const ScoredRows& rows, Claims& claims) {
    const auto isUntrained = [&rows](std::size_t at) {
        return !rows.isOutOfScope(at) && rows.trainingRowsOf(rows.gold(at).intent).empty();
    };
    if (const Outcomes untrained = where(rows.all, isUntrained);
        !untrained.empty() && !rows.trainingRows.empty()) {
        auto intents =
            transformed(untrained, [&rows](std::size_t at) { return rows.gold(at).intent; });
        sortUnique(intents);
        claims.push_back({{.kind = "health",
                           .key = "untrained",
                           .title = fmt::format("No training phrase has the intent {}.",
                                                listed(intents, "or", 3)),
                           .next = {AddExamples, rows.commonestLabel(untrained)},
                           .outcomes = untrained,
                           .wrong = rows.errorsAmong(untrained)}});
    }

    std::unordered_map<std::string, std::size_t> trained;
    for (const auto& [intent, own] : rows.trainingRows) {
        for (const std::size_t row : own) trained.emplace(copyKey(rows.dataset.examples[row]), row);
    }
    Finding leakage{.kind = "health", .key = "leakage", .next = {Health}};
    Finding conflicts{.kind = "labels", .key = "conflicts", .next = {ReviewConflicts}};
    for (const std::size_t at : rows.all) {
        const Example& gold = rows.gold(at);
        const auto copy = gold.split == Split::Train ? trained.end() : trained.find(copyKey(gold));
        if (copy == trained.end()) continue;
        leakage.outcomes.push_back(at);
        if (rows.dataset.examples[copy->second].intent == gold.intent) continue;
        conflicts.outcomes.push_back(at);
        conflicts.trainingRows.push_back(copy->second);
    }
    conflicts.wrong = rows.errorsAmong(conflicts.outcomes);
    conflicts.title = fmt::format("{} another intent in training.",
                                  counted(rows.trafficOf(conflicts.outcomes),
                                          "scored utterance has", "scored utterances have"));
    claims.push_back({std::move(conflicts)});

    // Leakage hides errors and causes none, so it is listed only if it moves the score.
    const Outcomes fresh = where(rows.all, [&leakage](std::size_t at) {
        return !std::ranges::binary_search(leakage.outcomes, at);
    });
    if (leakage.outcomes.empty() ||
        (!fresh.empty() && rows.accuracyOn(rows.all) - rows.accuracyOn(fresh) < 0.01))
        return;
    leakage.title = fmt::format(
        "{} also in training, which flatters the score.",
        counted(rows.trafficOf(leakage.outcomes), "scored utterance is", "scored utterances are"));
    if (!fresh.empty())
        leakage.detail = fmt::format("Without them it is {}.", percent(rows.accuracyOn(fresh)));
    claims.push_back({std::move(leakage)});
}

}  // namespace

std::vector<Claim> knownCauses(const ScoredRows& rows, const Task& task) {
    Claims claims;
    addHealth(rows, claims);
    if (rows.run.ofPrograms) {
        addProgramErrors(rows, claims, task);
    } else {
        addLabelErrors(rows, claims, task);
        addScope(rows, claims);
        addSlots(rows, claims);
    }
    addTails(rows, claims);
    for (Claim& claim : claims) {
        if (claim.finding.key.empty()) claim.finding.key = claim.finding.kind;
    }
    return claims;
}

}  // namespace tailscope::findings
