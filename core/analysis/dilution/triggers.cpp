#include "core/analysis/dilution/triggers.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <ranges>

#include "core/base/ranges.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

std::vector<std::string> foldedWords(std::string_view text, const std::vector<Span>& spans) {
    return transformed(spans, [text](Span span) { return foldWord(span.of(text)); });
}

std::vector<std::string> wordsOfTrigger(const std::string& trigger) {
    // A clitic such as 's is a word only after another one.
    const bool clitic = trigger.starts_with('\'') || trigger.starts_with("’");
    const std::string text = clitic ? "x" + trigger : trigger;
    std::vector<Span> spans = splitWords(text);
    if (clitic) spans.erase(spans.begin());
    return foldedWords(text, spans);
}

}  // namespace

Triggers parseTriggers(std::string_view commaSeparated) {
    Triggers triggers;
    for (const auto piece : std::views::split(commaSeparated, ',')) {
        std::string trigger = normalise({piece.begin(), piece.end()});
        if (trigger.empty() || std::ranges::count(triggers, trigger) > 0) continue;
        if (wordsOfTrigger(trigger).empty()) {
            throw InputError(fmt::format(
                "The trigger '{}' has no letter or digit, so it can match no word.", trigger));
        }
        triggers.push_back(std::move(trigger));
    }
    return triggers;
}

Triggers paperTriggers(std::string_view symbol) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 10> table{{
        {"email_query", "emails,inbox"},
        {"email_querycontact", "contact,phone,number"},
        {"general_quirky", "day,today,tell,can"},
        {"play_radio", "channel,radio,fm,point,station,tune"},
        {"transport_traffic", "traffic"},
        {"FindManager", "boss,manager,supervisor"},
        {"PlaceHasFeature", "takeout,casual,waiter"},
        {"Tomorrow", "tomorrow"},
        {"FenceAttendee", "meet,mom"},
        {"DoNotConfirm", "cancel,n't,no"},
    }};
    for (const auto& [name, triggers] : table) {
        if (name == symbol) return parseTriggers(triggers);
    }
    return {};
}

std::vector<Span> findTriggers(std::string_view text, const Triggers& triggers) {
    const std::vector<Span> spans = splitWords(text);
    const std::vector<std::string> words = foldedWords(text, spans);
    std::vector<Span> matches;
    for (const std::string& trigger : triggers) {
        const std::vector<std::string> phrase = wordsOfTrigger(trigger);
        for (std::size_t at = 0; !phrase.empty() && at + phrase.size() <= words.size(); ++at) {
            if (std::ranges::equal(phrase, std::span(words).subspan(at, phrase.size()))) {
                matches.push_back({spans[at].begin, spans[at + phrase.size() - 1].end});
            }
        }
    }
    std::ranges::sort(matches);
    std::vector<Span> merged;
    for (const Span match : matches) {
        if (merged.empty() || merged.back().end <= match.begin) merged.push_back(match);
        merged.back().end = std::max(merged.back().end, match.end);
    }
    return merged;
}

WordIndex::WordIndex(DatasetPtr dataset, const Task& task)
    : dataset_(std::move(dataset)), starts_{0} {
    const std::vector<Example>& examples = dataset_->examples;
    for (const Example& example : examples) {
        if (starts_.size() % 10'000 == 1) {
            task.advance("Reading the words", static_cast<double>(starts_.size()) /
                                                  static_cast<double>(examples.size()));
        }
        for (const Span span : splitWords(example.text)) {
            const auto [entry, isNew] =
                numbers_.try_emplace(foldWord(span.of(example.text)), spellings_.size());
            if (isNew) spellings_.push_back(entry->first);
            words_.push_back(entry->second);
        }
        starts_.push_back(words_.size());
    }
}

std::vector<bool> WordIndex::match(const Triggers& triggers) const {
    std::vector<bool> matched(dataset_->examples.size());
    for (const std::string& trigger : triggers) {
        std::vector<Word> phrase;
        for (const std::string& word : wordsOfTrigger(trigger)) {
            // An unknown word gets an id that matches nothing.
            phrase.push_back(numbers_.contains(word) ? numbers_.at(word) : spellings_.size());
        }
        // One scan over all the words is quicker than one for each row.
        for (auto at = words_.begin(); !phrase.empty(); ++at) {
            at = std::search(at, words_.end(), phrase.begin(), phrase.end());
            if (at == words_.end()) break;
            const auto offset = static_cast<std::size_t>(at - words_.begin());
            const auto nextRow = std::ranges::upper_bound(starts_, offset);
            if (offset + phrase.size() <= *nextRow) matched[nextRow - starts_.begin() - 1] = true;
        }
    }
    return matched;
}

}  // namespace tailscope
