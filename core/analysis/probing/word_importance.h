#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/probing/predict_function.h"

namespace tailscope {

/// Each word costs a reading of the whole text.
inline constexpr std::size_t maxWordsExplained = 100;

struct WordEffect {
    Span span;
    /// The probability of the predicted intent, less what it is without this word: negative for a
    /// word that speaks against it. Absent when the word is all of the text.
    std::optional<double> drop;
    std::string intentWithout;  ///< The likeliest without the word.
};

struct WordImportances {
    Reading reading;                ///< Of the whole text, with three guesses.
    std::vector<WordEffect> words;  ///< The first `maxWordsExplained`.
    std::size_t wordsLeftOut = 0;
};

/// The text with a word cut out, and no doubled or dangling space in its place.
std::string withoutWord(std::string_view text, Span word);

/// Reads the text once whole, and once without each word. Throws InputError for an empty one.
WordImportances leaveOneWordOut(const Reader& read, const std::string& text, const Task& task = {});

}  // namespace tailscope
