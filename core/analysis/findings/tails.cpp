#include "core/analysis/findings/tails.h"

#include "core/base/ranges.h"

namespace tailscope {
namespace {

struct TailKind {
    const char* key;
    const char* name;
    const char* explanation;
};

constexpr std::array tailKinds{
    TailKind{familiarTail, "familiar",
             "The tenth of the in-scope utterances that is nearest to a training row."},
    TailKind{"familiarity.typical", "typical",
             "Neither the nearest to a training row nor the farthest."},
    TailKind{unfamiliarTail, "unfamiliar",
             "The tenth of the in-scope utterances that is farthest from any training row."},
    TailKind{seenValuesTail, "no unseen value", "Every slot value also occurs in training."},
    TailKind{oneUnseenTail, "one unseen value", "One slot value never occurs in training."},
    TailKind{severalUnseenTail, "several unseen values",
             "Two or more slot values never occur in training."}};

/// For each row, 0 if it is familiar, 1 if typical and 2 if unfamiliar. Ties stay together.
std::vector<std::size_t> familiarityBands(const Dataset& dataset, const Rows& rows,
                                          const TextIndex& index, const Task& task) {
    constexpr std::size_t fewestUtterances = 10;
    const std::vector<Utterance> utterances = groupByUtterance(dataset, rows);
    if (utterances.size() < fewestUtterances) return {};
    const auto nearness = transformed(
        index.nearestTraining(
            transformed(utterances, [](const Utterance& each) { return each.rows[0]; }), 1, task),
        [](const auto& nearest) {
            return nearest.empty() ? 0 : std::round(1e5 * nearest[0].similarity);
        });
    std::vector<double> sorted = nearness;
    std::ranges::sort(sorted);
    const std::size_t tenth = (sorted.size() + 5) / 10;
    const double far = sorted[tenth - 1];
    const double near = sorted[sorted.size() - tenth];
    if (far == near) return {};
    std::vector<std::size_t> bands(rows.size());
    for (std::size_t at = 0; at < utterances.size(); ++at) {
        for (const std::size_t row : utterances[at].rows)
            bands[std::ranges::lower_bound(rows, row) - rows.begin()] =
                nearness[at] >= near ? 0 : (nearness[at] > far ? 1 : 2);
    }
    return bands;
}

/// For each row, the number of its slot values that training never saw, up to 2.
std::vector<std::size_t> unseenValueCounts(const Dataset& dataset, const Rows& rows) {
    const auto keyOf = [](const Example& row, const Slot& slot) {
        return slot.label + '\n' + normalise(slot.span.of(row.text));
    };
    // The one wording that has a value, or nothing if several have it.
    std::unordered_map<std::string, std::string> onlyIn;
    for (const std::size_t at : dataset.rowsOf(Split::Train)) {
        const Example& row = dataset.examples[at];
        const std::string wording = row.slots.empty() ? "" : wordingOf(row.text);
        for (const Slot& slot : row.slots) {
            std::string& only = onlyIn.try_emplace(keyOf(row, slot), wording).first->second;
            if (only != wording) only.clear();
        }
    }
    return transformed(rows, [&](std::size_t at) {
        const Example& row = dataset.examples[at];
        const auto isUnseen = [&](const Slot& slot) {
            const auto found = onlyIn.find(keyOf(row, slot));
            return found == onlyIn.end() || (row.split == Split::Train && !found->second.empty());
        };
        return std::min<std::size_t>(2, std::ranges::count_if(row.slots, isUnseen));
    });
}

}  // namespace

std::vector<Slice> cutTails(const Dataset& dataset, Split split, const TextIndex& index,
                            const Task& task) {
    const auto trains = [](const Example& row) {
        return row.split == Split::Train && row.isLabelled();
    };
    if (std::ranges::none_of(dataset.examples, trains)) return {};
    Rows rows = dataset.rowsOf(split);
    std::erase_if(rows, [&dataset](std::size_t at) {
        const Example& row = dataset.examples[at];
        return !row.isLabelled() ||
               (!row.intent.empty() && row.intent == dataset.traits.outOfScope);
    });
    std::vector<Slice> tails = transformed(
        tailKinds, [](const TailKind& kind) { return Slice{.name = kind.name, .tail = kind.key}; });
    const auto fill = [&](std::size_t first, const std::vector<std::size_t>& bands) {
        for (std::size_t at = 0; at < bands.size(); ++at)
            tails[first + bands[at]].ids.push_back(dataset.examples[rows[at]].id);
    };
    fill(0, familiarityBands(dataset, rows, index, task));
    if (dataset.hasSlots()) fill(3, unseenValueCounts(dataset, rows));
    std::erase_if(tails, [](const Slice& each) { return each.ids.empty(); });
    for (Slice& tail : tails) std::ranges::sort(tail.ids);
    return tails;
}

std::string explainTail(const Slice& tail) {
    if (tail.tail.starts_with(domainTails)) return "The rows of this domain.";
    return std::ranges::find(tailKinds, tail.tail, &TailKind::key)->explanation;
}

std::optional<TailGap> familiarityGap(const std::vector<SliceScores>& slices) {
    SegmentScores ends;
    for (const auto& [slice, scores] : slices) {
        if (scores.semanticAccuracy && (slice.tail == familiarTail || slice.tail == unfamiliarTail))
            ends[slice.tail == familiarTail ? Segment::Head : Segment::Tail] = scores;
    }
    if (ends.size() < 2) return std::nullopt;
    return tailGap(ends, "the utterances most like its training rows", "the least like them");
}

}  // namespace tailscope
