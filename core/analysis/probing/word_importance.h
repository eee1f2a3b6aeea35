#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/probing/predict_function.h"

namespace tailscope {

/// Each word costs one prediction on the whole text.
inline constexpr std::size_t maxWordsExplained = 100;

struct WordEffect {
    Span span;
    /// The probability of the predicted intent, minus its probability without this word: negative
    /// for a word that is evidence against it. Absent when the word is the whole text.
    std::optional<double> drop;
    std::string intentWithout;  ///< The top intent without the word.
};

struct WordImportances {
    Reading reading;                ///< The prediction for the whole text, with three guesses.
    std::vector<WordEffect> words;  ///< The first `maxWordsExplained`.
    std::size_t wordsLeftOut = 0;
};

/// The text with a word cut out, and no doubled or dangling space in its place.
std::string withoutWord(std::string_view text, Span word);

/// Predicts on the whole text, and once without each word. Throws InputError for an empty text.
WordImportances leaveOneWordOut(const Reader& read, const std::string& text, const Task& task = {});

}  // namespace tailscope
