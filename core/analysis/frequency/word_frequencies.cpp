#include "core/analysis/frequency/word_frequencies.h"

#include <algorithm>
#include <cmath>

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/io/archives.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr double rarestWord = 1e-8;
constexpr double functionWord = 1e-3;

}  // namespace

WordFrequencies WordFrequencies::fromWordfreq(std::string_view file) {
    constexpr const char* name = "The word-frequency list";
    UnpackBudget allowance(name, file.size());
    const auto lists = nlohmann::json::from_msgpack(gunzip(name, file, allowance), true, false);
    if (!lists.is_array()) throw Error("The word-frequency list is not in wordfreq's format.");
    std::unordered_map<std::string, double> shares;
    for (std::size_t list = 1; list < lists.size(); ++list) {
        const double share = std::pow(10.0, -static_cast<double>(list - 1) / 100);
        for (const auto& word : lists[list]) shares.emplace(word.get<std::string>(), share);
    }
    return WordFrequencies(std::move(shares));
}

double WordFrequencies::ofWord(std::string word) const {
    // The list has one entry for all the numbers of k >= 2 digits, written as zeros.
    constexpr std::string_view digits = "0123456789";
    double numbers = 1;
    for (std::size_t begin = 0; (begin = word.find_first_of(digits, begin)) != std::string::npos;) {
        const std::size_t length =
            std::min(word.find_first_not_of(digits, begin), word.size()) - begin;
        if (length >= 2) {
            word.replace(begin, length, length, '0');
            numbers *= std::pow(10.0, static_cast<double>(length));
        }
        begin += length;
    }
    const auto found = shares_.find(word);
    return std::max(found == shares_.end() ? 0 : found->second / numbers, rarestWord);
}

std::optional<double> WordFrequencies::ofPhrase(std::string_view phrase) const {
    double rarity = 0;
    bool distinctive = false;
    for (const Span word : splitWords(phrase)) {
        const double share = ofWord(foldCase(word.of(phrase)));
        rarity += 1 / share;
        distinctive = distinctive || share <= functionWord;
    }
    return distinctive ? std::optional(1 / rarity) : std::nullopt;
}

}  // namespace tailscope
