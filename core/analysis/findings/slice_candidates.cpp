#include "core/analysis/findings/slice_candidates.h"

#include <bit>
#include <fmt/format.h>

#include "core/analysis/findings/keywords.h"
#include "core/analysis/metrics/comparison.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"

namespace tailscope::findings {
namespace {

constexpr std::size_t fewestRows = 5;

class CandidateList {
public:
    explicit CandidateList(const ScoredRows& rows) : rows_(rows) {}

    void addColumns() {
        std::map<std::pair<std::string, std::string>, Outcomes> byCell;
        for (const std::size_t at : rows_.all) {
            for (const auto& [name, value] : cellsOf(rows_.gold(at)))
                note(byCell[{name, normalise(value)}], at);
        }
        for (auto& [cell, outcomes] : byCell) {
            const auto& [name, value] = cell;
            add({.name = fmt::format("whose {} is “{}”", name, value),
                 .column = name,
                 .value = value},
                std::move(outcomes));
        }
    }

    void addLengths() {
        const auto lengthOf = [this](std::size_t at) {
            return std::ssize(rows_.words.wordsOf(rows_.run.outcomes[at].row));
        };
        for (const int words : {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 60}) {
            add({.name = "of at most " + counted(words, "word"), .maxWords = words},
                where(rows_.all, [&](std::size_t at) { return lengthOf(at) <= words; }));
            add({.name = fmt::format("of {} words or more", words), .minWords = words},
                where(rows_.all, [&](std::size_t at) { return lengthOf(at) >= words; }));
        }
    }

    void addLabels() {
        std::map<std::string, Outcomes> bySlotType;
        for (const std::size_t at : rows_.all) {
            for (const Slot& slot : rows_.gold(at).slots) note(bySlotType[slot.label], at);
        }
        for (auto& [type, outcomes] : bySlotType)
            add({.name = "with the slot " + type, .slotType = type}, std::move(outcomes));
        for (auto& [label, outcomes] : outcomesByLabel(rows_.run)) {
            if (label != rows_.dataset.traits.outOfScope)
                add({.name = (rows_.run.ofPrograms ? "that call for " : "of ") + label,
                     .label = label},
                    std::move(outcomes));
        }
    }

    void addPhrases(const Task& task) {
        // A key has the first word's number in its upper half, and 1 more than the second's below.
        std::unordered_map<std::uint64_t, Outcomes> byPhrase;
        for (const std::size_t at : rows_.all) {
            task.throwIfStopped();
            const auto words = rows_.words.wordsOf(rows_.run.outcomes[at].row);
            for (std::size_t place = 0; place < words.size(); ++place) {
                const std::uint64_t key = std::uint64_t{words[place]} << 32U;
                note(byPhrase[key], at);
                if (place + 1 < words.size()) note(byPhrase[key + words[place + 1] + 1], at);
            }
        }
        std::erase_if(byPhrase, [](const auto& each) { return each.second.size() < fewestRows; });
        auto keys = transformed(byPhrase, [](const auto& each) { return each.first; });
        std::ranges::sort(keys, {}, [](std::uint64_t key) { return std::rotl(key, 32); });
        for (const std::uint64_t key : keys) {
            std::string phrase = rows_.words.spelling(key >> 32U);
            if (const auto second = static_cast<std::uint32_t>(key); second > 0)
                phrase += ' ' + rows_.words.spelling(second - 1);
            add({.name = "that say “" + phrase + "”", .phrase = phrase}, std::move(byPhrase[key]));
        }
    }

    void addClusters(const Task& task) {
        constexpr std::size_t usualSize = 40;
        const Rows scored =
            transformed(rows_.all, [this](std::size_t at) { return rows_.run.outcomes[at].row; });
        const std::vector<Rows> clusters = rows_.input.index.clusters(
            scored, std::min<std::size_t>(scored.size() / usualSize, 100), task);
        if (clusters.empty()) return;
        const Keywords keywords(rows_.words, scored);
        for (const Rows& cluster : clusters) {
            Slice slice{.name = "about “" + joined(keywords.of(cluster), ", ") + "”",
                        .ids = transformed(cluster, [this](std::size_t row) {
                            return rows_.dataset.examples[row].id;
                        })};
            std::ranges::sort(slice.ids);
            add(std::move(slice), transformed(cluster, [&](std::size_t row) {
                    return rows_.all[std::ranges::lower_bound(scored, row) - scored.begin()];
                }));
        }
    }

    std::vector<SliceCandidate> candidates;

private:
    static void note(Outcomes& outcomes, std::size_t at) {
        if (outcomes.empty() || outcomes.back() != at) outcomes.push_back(at);
    }

    /// A slice of most rows says no more than the average does.
    void add(Slice slice, Outcomes outcomes) {
        if (outcomes.size() >= fewestRows && 10 * outcomes.size() <= 6 * rows_.all.size())
            candidates.push_back({std::move(slice), std::move(outcomes)});
    }

    const ScoredRows& rows_;
};

}  // namespace

std::vector<SliceCandidate> sliceCandidates(const ScoredRows& rows, const Task& task) {
    CandidateList list(rows);
    list.addLabels();
    list.addColumns();
    list.addLengths();
    list.addPhrases(task);
    list.addClusters(task);
    return std::move(list.candidates);
}

}  // namespace tailscope::findings
