// Why a group that the search found is weak, judged from the training rows.

#include <fmt/format.h>
#include <set>

#include "core/analysis/dilution/audit.h"
#include "core/analysis/findings/keywords.h"
#include "core/analysis/findings/scored_rows.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope::findings {
namespace {

constexpr std::size_t mostRowsCompared = 500;

/// Evenly spaced, so that a large intent costs no more than a small one.
Rows sampleOf(const Rows& rows) {
    Rows sample;
    const std::size_t size = std::min(rows.size(), mostRowsCompared);
    for (std::size_t at = 0; at < size; ++at) sample.push_back(rows[at * rows.size() / size]);
    return sample;
}

std::string times(std::int64_t count) {
    return count == 1 ? "once" : counted(count, "time");
}

double usualTrainingRows(const ScoredRows& rows) {
    double total = 0;
    for (const auto& [intent, own] : rows.trainingRows) total += static_cast<double>(own.size());
    return total / static_cast<double>(std::max<std::size_t>(1, rows.trainingRows.size()));
}

/// Whether the remedy has a shortfall to make up for, and enough test rows to show a gain.
bool isWorthFixing(const ScoredRows& rows, const std::string& intent, const Finding& finding) {
    constexpr std::int64_t fewestToJudge = 20;
    const auto own = static_cast<double>(rows.trainingRowsOf(intent).size());
    const auto missed = where(
        finding.wrong, [&rows](std::size_t at) { return !rows.run.outcomes[at].intentRight; });
    return rows.input.canRetrain && own > 0 && own <= usualTrainingRows(rows) / 3 &&
           rows.utterancesIn(finding.outcomes) >= fewestToJudge &&
           rows.utterancesIn(missed) >= minUtterancesToTest;
}

bool explainByDilution(const ScoredRows& rows, const Symbol& intent, Finding& finding) {
    const Triggers triggers = suggestTriggers(rows.words, intent);
    const std::vector<bool> hasTrigger = rows.words.match(triggers);
    std::int64_t own = 0;
    Rows others;
    std::set<std::string> rivals;
    for (const auto& [name, training] : rows.trainingRows) {
        for (const std::size_t row : training) {
            if (!hasTrigger[row]) continue;
            if (name == intent.name) {
                ++own;
            } else {
                others.push_back(row);
                rivals.insert(name);
            }
        }
    }
    // Its words must mark it, be outnumbered, and lead the model to the intents that share them.
    const auto isMisled = [&](std::size_t at) {
        const Outcome& outcome = rows.run.outcomes[at];
        return hasTrigger[outcome.row] && rivals.contains(outcome.guess().label());
    };
    if (3 * own < std::ssize(rows.trainingRowsOf(intent.name)) || 2 * std::ssize(others) < own ||
        2 * std::ranges::count_if(finding.wrong, isMisled) < std::ssize(finding.wrong))
        return false;
    finding.kind = "dilution";
    finding.detail = fmt::format(
        "Its words (“{}”) are diluted: {} of the {} that have them belong to other intents.",
        joined(triggers, "”, “"), withCommas(std::ssize(others)),
        counted(own + std::ssize(others), "training phrase"));
    finding.trainingRows = std::move(others);
    finding.next.kind = NextStep::Kind::ReviewSymbol;
    return true;
}

/// Two halves of its training rows, neither of which has a neighbour in the other.
bool explainAsTwoIntents(const ScoredRows& rows, const std::string& intent, Finding& finding,
                         const Task& task) {
    constexpr std::size_t neighbours = 8;
    const Rows own = sampleOf(rows.trainingRowsOf(intent));
    if (own.size() < 2 * neighbours) return false;
    std::vector<Rows> halves = rows.input.index.clusters(own, 2, task);
    if (halves.size() < 2 || 4 * std::min(halves[0].size(), halves[1].size()) < own.size())
        return false;
    std::size_t bridges = 0;
    for (std::size_t half = 0; half < 2; ++half) {
        for (const auto& nearest :
             rows.input.index.nearestTraining(halves[half], neighbours, task)) {
            const auto isAcross = [&](const Neighbour& each) {
                return std::ranges::binary_search(halves[1 - half], each.row);
            };
            bridges += std::ranges::any_of(nearest, isAcross) ? 1 : 0;
        }
    }
    if (20 * bridges > own.size()) return false;
    const Keywords keywords(rows.words, rows.dataset.rowsOf(Split::Train));
    finding.kind = "labels";
    finding.detail = fmt::format(
        "It looks like two intents: {} of its phrases are about “{}”, and {} about “{}”.",
        halves[0].size(), joined(keywords.of(halves[0]), ", "), halves[1].size(),
        joined(keywords.of(halves[1]), ", "));
    finding.trainingRows = own;
    finding.next.kind = NextStep::Kind::ReviewSymbol;
    return true;
}

void explainIntent(const ScoredRows& rows, const std::string& intent, Finding& finding,
                   const Task& task) {
    const std::int64_t own = std::ssize(rows.trainingRowsOf(intent));
    const double usual = usualTrainingRows(rows);
    if (rows.trainingRows.empty()) return;
    const bool isThin = static_cast<double>(own) <= usual / 2;
    if ((own == 0 || !explainByDilution(rows, {.name = intent}, finding)) &&
        !explainAsTwoIntents(rows, intent, finding, task) && isThin) {
        finding.kind = "health";
        finding.detail = fmt::format(
            "It has {}, where the average intent has {:.0f}.",
            own == 0 ? "no training phrase" : "only " + counted(own, "training phrase"), usual);
    }
    if (isWorthFixing(rows, intent, finding)) finding.next.kind = NextStep::Kind::Fix;
}

}  // namespace

void explainSlice(const ScoredRows& rows, Finding& finding, const Task& task) {
    Slice& slice = finding.slice.value();
    const Outcomes rest = where(rows.all, [&finding](std::size_t at) {
        return !std::ranges::binary_search(finding.outcomes, at);
    });
    finding.kind = "slice";
    finding.key = "slice " + slice.name;
    finding.title = fmt::format("Only {} of the {} {} are right, against {} of the others.",
                                percent(rows.accuracyOn(finding.outcomes)),
                                counted(rows.trafficOf(finding.outcomes), "utterance"), slice.name,
                                percent(rows.accuracyOn(rest)));
    if (finding.wrong.size() == finding.outcomes.size())
        finding.title.replace(0, finding.title.find(" of "), "None");
    slice.name = "utterances " + slice.name;
    finding.detail = rows.describeCauses(finding.wrong);
    finding.next = {rows.run.ofPrograms ? NextStep::Kind::Programs : NextStep::Kind::AddExamples,
                    rows.commonestLabel(finding.wrong)};
    if (!slice.label.empty() && !rows.run.ofPrograms)
        explainIntent(rows, slice.label, finding, task);
}

void explainPair(const ScoredRows& rows, const std::string& first, const std::string& second,
                 Finding& finding, const Task& task) {
    const auto confusionsOf = [&](const std::string& intent) {
        return rows.trafficOf(
            where(finding.wrong, [&](std::size_t at) { return rows.gold(at).intent == intent; }));
    };
    const bool firstLoses = confusionsOf(first) >= confusionsOf(second);
    const std::string& loser = firstLoses ? first : second;
    const std::string& winner = firstLoses ? second : first;
    finding.kind = "pair";
    finding.isError = [first, second](const Example& gold, const Outcome& answer) {
        return !answer.intentRight &&
               answer.prediction.label() == (gold.intent == first ? second : first);
    };
    finding.key = fmt::format("pair {}\n{}", first, second);
    finding.title = fmt::format(
        "{} is taken for {} {}{}.", loser, winner, times(confusionsOf(loser)),
        confusionsOf(winner) > 0 ? ", and the reverse happens " + times(confusionsOf(winner)) : "");

    std::int64_t compared = 0;
    for (const auto& [own, other] : {std::tie(loser, winner), std::tie(winner, loser)}) {
        const Rows sample = sampleOf(rows.trainingRowsOf(own));
        const auto nearest = rows.input.index.nearestTraining(sample, 1, task);
        for (std::size_t at = 0; at < sample.size(); ++at) {
            if (!nearest[at].empty() && rows.dataset.examples[nearest[at][0].row].intent == other)
                finding.trainingRows.push_back(sample[at]);
        }
        compared += std::ssize(sample);
    }
    const std::int64_t overlap = std::ssize(finding.trainingRows);
    const double gain = 100 * static_cast<double>(rows.trafficOf(finding.wrong)) /
                        static_cast<double>(rows.trafficOf(rows.all));
    const bool isOneIntent = compared >= 10 && 3 * overlap >= compared;
    if (overlap > 0)
        finding.detail =
            fmt::format("Of {} of theirs, {} nearest to one of the other intent. ",
                        counted(compared, "training phrase"), counted(overlap, "is", "are"));
    finding.detail +=
        fmt::format("Merging the two would gain {:.1f} points, if they can share an answer.", gain);
    using enum NextStep::Kind;
    finding.next = {isOneIntent ? Merge : (10 * overlap > compared ? ReviewSymbol : AddExamples),
                    {.name = loser},
                    winner};

    // A rare intent that loses to a common one with the same words is diluted.
    if (Finding lost{
            .outcomes = where(finding.outcomes,
                              [&](std::size_t at) { return rows.gold(at).intent == loser; }),
            .wrong = finding.wrong};
        !isOneIntent &&
        3 * rows.trainingRowsOf(loser).size() <= rows.trainingRowsOf(winner).size() &&
        !rows.trainingRowsOf(loser).empty() && explainByDilution(rows, {.name = loser}, lost)) {
        finding.kind = "dilution";
        finding.detail = lost.detail;
        finding.trainingRows = lost.trainingRows;
        finding.next.kind = isWorthFixing(rows, loser, lost) ? Fix : ReviewSymbol;
    }
}

}  // namespace tailscope::findings
