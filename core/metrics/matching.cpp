#include "core/metrics/matching.h"

#include <algorithm>
#include <unordered_map>

namespace tailscope {
namespace {

/// Each character that is not white space.
std::vector<Span> visibleCharacters(std::string_view text) {
    std::vector<Span> characters;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (!isSpace(nextCodePoint(text, offset))) characters.push_back({start, offset});
    }
    return characters;
}

std::vector<Slot> moveSlots(const Example& answer, std::string_view goldText) {
    if (answer.text == goldText) return answer.slots;
    std::vector<Slot> moved;
    if (answer.text
            .empty()) {  // An answer by id alone has no text, so its spans count code points.
        const auto inGold = [goldText](std::size_t codePoints) {
            return byteOffsetOfCodePoint(goldText, codePoints).value_or(goldText.size());
        };
        for (const Slot& slot : answer.slots) {
            moved.push_back({slot.label, {inGold(slot.span.begin), inGold(slot.span.end)}});
        }
        return moved;
    }
    const std::vector<Span> to = visibleCharacters(goldText);
    const std::vector<Span> from = visibleCharacters(answer.text);
    for (const Slot& slot : answer.slots) {
        const auto before = [&](std::size_t offset) {
            return std::min<std::size_t>(
                std::ranges::lower_bound(from, offset, {}, &Span::begin) - from.begin(), to.size());
        };
        const std::size_t first = before(slot.span.begin);
        const std::size_t end = before(slot.span.end);
        if (first < end) moved.push_back({slot.label, {to[first].begin, to[end - 1].end}});
    }
    return moved;
}

struct Queue {
    std::vector<std::size_t> answers;
    std::size_t taken = 0;

    std::size_t take() { return answers[std::min(taken++, answers.size() - 1)]; }
};

}  // namespace

Matching matchPredictions(const Dataset& dataset, const Rows& rows,
                          const std::vector<Example>& answers,
                          const std::vector<std::optional<double>>& confidences) {
    std::unordered_map<std::string_view, const Example*> goldById;
    for (const std::size_t row : rows) goldById[dataset.examples[row].id] = &dataset.examples[row];

    std::unordered_map<const Example*, std::size_t> byId;
    std::unordered_map<std::string, Queue> byText;
    for (std::size_t at = 0; at < answers.size(); ++at) {
        const Example& answer = answers[at];
        const auto gold = goldById.find(answer.id);
        if (gold != goldById.end()) {
            byId[gold->second] = at;
        } else {
            byText[normalise(answer.text)].answers.push_back(at);
        }
    }

    // What a turn means depends on its dialogue, so one with another id is no answer to this one.
    for (auto& [text, queue] : byText) {
        std::erase_if(queue.answers, [&](std::size_t at) {
            return !byId.empty() && !answers[at].id.empty() && !answers[at].program.empty();
        });
    }
    std::erase_if(byText, [](const auto& entry) { return entry.second.answers.empty(); });

    Matching matching;
    std::vector<bool> used(answers.size());
    for (const std::size_t row : rows) {
        const Example& gold = dataset.examples[row];
        Prediction& prediction = matching.predictions.emplace_back(Prediction{.id = gold.id});
        std::size_t at = 0;
        if (const auto own = byId.find(&gold); own != byId.end()) {
            at = own->second;
        } else if (const auto queue = byText.find(normalise(gold.text)); queue != byText.end()) {
            at = queue->second.take();
        } else {
            prediction.missing = true;
            ++matching.missing;
            continue;
        }
        used[at] = true;
        prediction.intent = answers[at].intent;
        prediction.slots = moveSlots(answers[at], gold.text);
        prediction.program = answers[at].program;
        if (!confidences.empty()) prediction.confidence = confidences[at];
    }
    matching.unused = std::ranges::count(used, false);
    return matching;
}

}  // namespace tailscope
