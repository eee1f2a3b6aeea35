#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace tailscope {

/// How common words are, as shares of running text: a stand-in for search volumes.
class WordFrequencies {
public:
    explicit WordFrequencies(std::unordered_map<std::string, double> shares)
        : shares_(std::move(shares)) {}

    /// From a wordfreq list: gzipped MessagePack, a header and then lists of words, of which the
    /// k-th has frequency 10^(-k/100).
    static WordFrequencies fromWordfreq(std::string_view file);

    /// A phrase's frequency f, where 1/f is the sum of 1/f(word). Absent for a phrase with no
    /// words, or with only words so common ("in" for Indiana) that their frequency is not the
    /// entity's.
    [[nodiscard]] std::optional<double> ofPhrase(std::string_view phrase) const;

private:
    [[nodiscard]] double ofWord(std::string word) const;

    std::unordered_map<std::string, double> shares_;
};

}  // namespace tailscope
