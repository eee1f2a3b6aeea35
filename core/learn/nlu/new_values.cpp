#include "core/learn/nlu/new_values.h"

#include <algorithm>
#include <set>
#include <utility>

#include "core/text/unicode.h"

namespace tailscope {
namespace {

// Chosen on held-out rows of SNIPS.
constexpr double openNovelty = 0.3;
constexpr double openWordRate = 0.3;    // A mixed-in word comes from any open slot type.
constexpr double knownValueRate = 0.3;  // A value that is not made up becomes another known one.

const std::string& anyOf(const std::vector<std::string>& all, Random& random) {
    return all[random.below(all.size())];
}

/// Overlapping slots cannot be replaced one by one.
bool hasOverlap(const std::vector<Slot>& slots) {
    return std::ranges::adjacent_find(slots, [](const Slot& one, const Slot& next) {
               return next.span.begin < one.span.end;
           }) != slots.end();
}

}  // namespace

NewValues::NewValues(const Dataset& dataset, const Rows& training, double wordMix)
    : wordMix_(wordMix) {
    // Copies of a row count once.
    std::map<std::pair<std::string, std::string>, std::map<std::string, std::set<std::string_view>>>
        uses;
    for (const std::size_t at : training) {
        const Example& row = dataset.examples[at];
        for (const Slot& slot : row.slots)
            uses[{slot.label, row.intent}][std::string(slot.span.of(row.text))].insert(row.text);
    }
    for (const auto& [type, values] : uses) {
        Pool& pool = pools_[type];
        std::size_t all = 0;
        for (const auto& [value, texts] : values) {
            all += texts.size();
            pool.values.push_back(value);
            if (texts.size() > 1) continue;
            pool.singletons.push_back(value);
            for (const Span word : splitOnSpace(value)) pool.words.emplace_back(word.of(value));
        }
        pool.novelty = static_cast<double>(pool.singletons.size()) / static_cast<double>(all);
        if (pool.novelty > openNovelty)
            openWords_.insert(openWords_.end(), pool.words.begin(), pool.words.end());
    }
}

std::string NewValues::makeUp(const Pool& pool, Random& random) const {
    const std::string& pattern = anyOf(pool.singletons, random);
    std::string value;
    for (const Span word : splitOnSpace(pattern)) {
        if (!value.empty()) value += ' ';
        if (random.uniform() >= wordMix_) {
            value += word.of(pattern);
        } else {
            const bool isOpen = pool.novelty > openNovelty && random.uniform() < openWordRate;
            value += anyOf(isOpen ? openWords_ : pool.words, random);
        }
    }
    return value.empty() ? pattern : value;
}

Example NewValues::variantOf(const Example& row, Random& random) const {
    Example variant = row;
    if (hasOverlap(row.slots)) return variant;
    variant.text.clear();
    std::size_t done = 0;
    for (Slot& slot : variant.slots) {
        const Pool& pool = pools_.at({slot.label, row.intent});
        std::string value(slot.span.of(row.text));
        if (random.uniform() < pool.novelty) {
            value = makeUp(pool, random);
        } else if (random.uniform() < knownValueRate) {
            value = anyOf(pool.values, random);
        }
        variant.text += Span{std::exchange(done, slot.span.end), slot.span.begin}.of(row.text);
        slot.span = {variant.text.size(), variant.text.size() + value.size()};
        variant.text += value;
    }
    variant.text += row.text.substr(done);
    return variant;
}

}  // namespace tailscope
