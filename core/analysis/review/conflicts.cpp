#include "core/analysis/review/conflicts.h"

#include <cmath>
#include <fmt/format.h>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "core/base/ranges.h"
#include "core/data/health.h"
#include "core/program/printer.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

using Group = std::vector<ReviewItem>;

/// Naive Bayes on the words of the training rows that are in no conflict.
class WordEvidence {
public:
    WordEvidence(const Dataset& dataset, const std::vector<Utterance>& disputes, const Task& task) {
        std::unordered_set<std::size_t> disputed;
        for (const Utterance& dispute : disputes) {
            disputed.insert(dispute.rows.begin(), dispute.rows.end());
            for (const std::size_t row : dispute.rows) intents_[dataset.examples[row].intent];
        }
        for (const std::size_t row : dataset.rowsOf(Split::Train)) {
            task.throwIfStopped();
            const Example& example = dataset.examples[row];
            const auto counts = intents_.find(example.intent);
            if (counts == intents_.end() || disputed.contains(row)) continue;
            for (const Span span : splitWords(example.text)) {
                ++counts->second.ofWord[foldWord(span.of(example.text))];
                ++counts->second.total;
            }
        }
    }

    /// Damped by the text's length, since its words are not independent.
    [[nodiscard]] double logLikelihood(std::string_view text, const std::string& intent) const {
        constexpr double unseenShare = 1e-4;
        const Counts& counts = intents_.at(intent);
        const std::vector<Span> words = splitWords(text);
        double sum = 0;
        for (const Span span : words) {
            const auto found = counts.ofWord.find(foldWord(span.of(text)));
            sum += std::log(unseenShare +
                            (found == counts.ofWord.end() ? 0 : found->second / counts.total));
        }
        return sum / std::sqrt(static_cast<double>(words.size() + 1));
    }

private:
    struct Counts {
        std::unordered_map<std::string, double> ofWord;
        double total = 0;
    };

    std::unordered_map<std::string, Counts> intents_;
};

/// Empty unless the rows have several intents. Each intent is backed by its rows and by the words.
Group intentConflict(const Dataset& dataset, const WordEvidence& words, Rows rows) {
    const std::vector<Example>& examples = dataset.examples;
    std::erase_if(rows, [&examples](std::size_t row) { return examples[row].intent.empty(); });
    std::map<std::string, double> scores;
    for (const std::size_t row : rows) ++scores[examples[row].intent];
    if (scores.size() < 2) return {};
    std::vector<std::pair<double, std::string>> ranked;
    for (auto& [intent, score] : scores) {
        score = std::log(score) + words.logLikelihood(examples[rows.front()].text, intent);
        ranked.emplace_back(score, intent);
    }
    std::ranges::sort(ranked, std::greater());
    const double best = ranked[0].first;
    double total = 0;
    for (const auto& each : ranked) total += std::exp(each.first - best);
    return transformed(rows, [&](std::size_t row) {
        const double own = scores.at(examples[row].intent);
        const auto& [against, rival] = ranked[ranked[0].second == examples[row].intent ? 1 : 0];
        return ReviewItem{row,
                          against - own,
                          {ranked[0].second, 1 / total, std::exp(own - best) / total},
                          {.name = rival}};
    });
}

/// Empty unless the rows have several programs. No model scores programs, so vote counts rank them.
Group programConflict(const Dataset& dataset, const Rows& rows) {
    std::map<std::string, Rows> byProgram;
    for (const std::size_t row : rows)
        byProgram[canonical(dataset.examples[row].program)].push_back(row);
    if (byProgram.size() < 2) return {};
    auto sides = transformed(byProgram, [](const auto& entry) { return entry.second; });
    std::ranges::stable_sort(sides, std::greater(), &Rows::size);

    Group group;
    group.reserve(rows.size());
    for (const Rows& side : sides) {
        const Rows& other = sides[&side == sides.data() ? 1 : 0];
        const double odds = static_cast<double>(other.size()) / static_cast<double>(side.size());
        for (const std::size_t row : side) {
            group.push_back(
                {.row = row,
                 .logOdds = std::log(odds),
                 .finding = fmt::format("as in {} of {} rows", side.size(), rows.size()),
                 .rival = other.front()});
        }
    }
    return group;
}

/// Groups rows by dialogue context, since "yes" has a different program after each question.
std::map<std::string, Rows> programsByContext(const Dataset& dataset, const Rows& rows) {
    std::map<std::string, Rows> byContext;
    for (const std::size_t row : rows) {
        if (dataset.examples[row].program.empty()) continue;
        std::string context;
        for (const Turn& turn : dataset.examples[row].context) context += turn.text + '\n';
        byContext[context].push_back(row);
    }
    return byContext;
}

}  // namespace

std::vector<ReviewItem> conflictQueue(const Dataset& dataset, Split split, const Task& task) {
    Rows rows = dataset.labelledRowsOf(split);
    if (split != Split::Train)
        std::ranges::copy(dataset.labelledRowsOf(Split::Train), std::back_inserter(rows));
    const std::vector<Utterance> disputes = findConflicts(dataset, rows);
    const WordEvidence words(dataset, disputes, task);
    std::vector<Group> groups;
    for (const Utterance& utterance : disputes) {
        task.throwIfStopped();
        if (dataset.examples[utterance.rows.front()].split != split) continue;
        groups.push_back(intentConflict(dataset, words, utterance.rows));
        if (!groups.back().empty()) continue;
        for (const auto& [context, turns] : programsByContext(dataset, utterance.rows))
            groups.push_back(programConflict(dataset, turns));
    }
    std::erase_if(groups, [](const Group& group) { return group.empty(); });
    std::ranges::for_each(groups, rankByOdds);
    std::ranges::stable_sort(groups, std::greater(),
                             [](const auto& group) { return group.front().logOdds; });
    std::vector<ReviewItem> items;
    for (auto& group : groups) std::ranges::move(group, std::back_inserter(items));
    return items;
}

}  // namespace tailscope
