#include "core/data/language.h"

#include <set>

#include "core/text/words.h"

namespace tailscope {

bool looksEnglish(const Dataset& dataset) {
    // Words such as "in", "me" and "will" are left out, being common in other languages too.
    static const std::set<std::string, std::less<>> common{
        "the",  "to",    "of",   "my",   "you",  "your",   "what", "how",  "can",   "for",
        "and",  "it",    "with", "this", "that", "please", "want", "have", "are",   "does",
        "when", "where", "why",  "from", "at",   "need",   "not",  "get",  "there", "about"};
    constexpr std::size_t mostRows = 2000;
    double words = 0;
    double english = 0;
    double accented = 0;
    const std::size_t sampled = std::min(mostRows, dataset.examples.size());
    for (std::size_t at = 0; at < sampled; ++at) {
        const std::string& text = dataset.examples[at * dataset.examples.size() / sampled].text;
        for (const Span span : splitWords(Span{0, 500}.of(text))) {
            const std::string word = foldCase(span.of(text));
            ++words;
            english += common.contains(word) ? 1 : 0;
            accented += codePointCount(word) < word.size() ? 1 : 0;
        }
    }
    const bool hasSentences = words >= 100 && words >= 3 * static_cast<double>(sampled);
    return accented <= 0.2 * words && (!hasSentences || english >= 0.05 * words);
}

}  // namespace tailscope
