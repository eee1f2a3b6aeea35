#include "core/analysis/findings/keywords.h"

#include <map>

#include "core/base/ranges.h"

namespace tailscope {
namespace {

std::vector<WordIndex::Word> distinctWords(const WordIndex& words, std::size_t row) {
    std::vector<WordIndex::Word> own(words.wordsOf(row).begin(), words.wordsOf(row).end());
    sortUnique(own);
    return own;
}

}  // namespace

Keywords::Keywords(const WordIndex& words, const Rows& rows)
    : words_(words), shares_(words.vocabularySize()) {
    for (const std::size_t row : rows) {
        for (const WordIndex::Word word : distinctWords(words, row))
            shares_[word] += 1 / static_cast<double>(rows.size());
    }
}

// A word's score is its share of the group, times the squared log of how much commoner it is there.
// Without the square, "the" would name many groups.
std::vector<std::string> Keywords::of(const Rows& group, std::size_t most) const {
    std::map<WordIndex::Word, double> shares;
    for (const std::size_t row : group) {
        for (const WordIndex::Word word : distinctWords(words_, row))
            shares[word] += 1 / static_cast<double>(group.size());
    }
    auto ranked = transformed(shares, [&](const auto& each) {
        const double lift = std::log(each.second / std::max(shares_[each.first], 1e-9));
        const bool isWord = words_.spelling(each.first).find_first_of("'0123456789") != 0;
        const bool recurs = each.second * static_cast<double>(group.size()) > 1.5;
        return std::pair((isWord && recurs ? 1 : 0.01) * each.second * lift * std::abs(lift),
                         each.first);
    });
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    ranked.resize(std::min(ranked.size(), most));
    return transformed(ranked, [this](const auto& each) { return words_.spelling(each.second); });
}

}  // namespace tailscope
