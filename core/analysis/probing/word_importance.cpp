#include "core/analysis/probing/word_importance.h"

#include <algorithm>
#include <limits>

#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::size_t guessesKept = 3;

double confidenceIn(const Reading& reading, const std::string& intent) {
    const auto guess = std::ranges::find(reading.intents, intent, &IntentGuess::intent);
    return guess == reading.intents.end() ? 0 : guess->confidence;
}

}  // namespace

std::string withoutWord(std::string_view text, Span word) {
    const std::string_view before = text.substr(0, word.begin);
    std::string_view after = text.substr(word.end);
    if (before.ends_with(' ') && after.starts_with(' ')) after.remove_prefix(1);
    return std::string(trimmed(std::string(before).append(after)));
}

WordImportances leaveOneWordOut(const Reader& read, const std::string& text, const Task& task) {
    if (firstInvalidUtf8(text) || trimmed(text).empty())
        throw InputError("The text is empty, or is not UTF-8. Give a sentence to try.");
    WordImportances importances;
    std::vector<std::string> texts{text};
    std::vector<std::size_t> tried;
    for (const Span word : splitWords(text)) {
        if (importances.words.size() == maxWordsExplained) {
            ++importances.wordsLeftOut;
            continue;
        }
        if (std::string rest = withoutWord(text, word); !rest.empty()) {
            texts.push_back(std::move(rest));
            tried.push_back(importances.words.size());
        }
        importances.words.push_back({word});
    }

    const std::vector<Reading> readings = read(texts, task, std::numeric_limits<int>::max());
    const IntentGuess& best = readings[0].intents[0];
    for (std::size_t at = 0; at < tried.size(); ++at) {
        WordEffect& word = importances.words[tried[at]];
        word.drop = best.confidence - confidenceIn(readings[at + 1], best.intent);
        word.intentWithout = readings[at + 1].intents[0].intent;
    }
    importances.reading = readings[0];
    importances.reading.intents.resize(std::min(guessesKept, readings[0].intents.size()));
    return importances;
}

}  // namespace tailscope
