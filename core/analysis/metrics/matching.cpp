#include "core/analysis/metrics/matching.h"

#include <algorithm>
#include <unordered_map>

#include "core/base/ranges.h"

namespace tailscope {
namespace {

/// A text without case, white space or Unicode composition, which a model's tokeniser may change.
struct Letters {
    explicit Letters(std::string_view text) {
        for (std::size_t offset = 0; offset < text.size();) {
            const std::size_t start = offset;
            if (isSpace(nextCodePoint(text, offset))) continue;
            bytes += foldAndDecompose(Span{start, offset}.of(text));
            sources.resize(bytes.size(), {start, offset});
        }
    }

    /// How many of the bytes come from before this offset of the text.
    [[nodiscard]] std::size_t before(std::size_t offset) const {
        return std::ranges::lower_bound(sources, offset, {}, &Span::begin) - sources.begin();
    }

    std::string bytes;
    std::vector<Span> sources;  ///< For each byte, the character that it comes from.
};

using Matches = std::vector<std::optional<std::size_t>>;

class Matcher {
public:
    Matcher(const Dataset& dataset, const Rows& rows, const std::vector<Example>& answers)
        : answers_(answers), matches_(rows.size()), isTakenById_(answers.size()) {
        gold_ = transformed(rows, [&dataset](std::size_t row) { return &dataset.examples[row]; });
        for (std::size_t at = 0; at < answers.size(); ++at) {
            if (!answers[at].id.empty()) ids_.emplace(answers[at].id, at);
        }
        sharesIds_ = std::ranges::any_of(
            gold_, [this](const Example* row) { return ids_.contains(row->id); });
    }

    Matches run() {
        byId([](const Example& answer, const Example& gold) {
            return answer.text.empty() || answer.text == gold.text;
        });
        byText([](std::string_view text) { return std::string(text); });
        byId([](const Example& answer, const Example& gold) {
            return Letters(answer.text).bytes == Letters(gold.text).bytes;
        });
        byText(normalise);
        byText([](std::string_view text) { return Letters(text).bytes; });
        return std::move(matches_);
    }

private:
    void byId(bool (*fits)(const Example&, const Example&)) {
        for (std::size_t row = 0; !ids_.empty() && row < gold_.size(); ++row) {
            const auto found = ids_.find(gold_[row]->id);
            if (matches_[row] || found == ids_.end() || !fits(answers_[found->second], *gold_[row]))
                continue;
            matches_[row] = found->second;
            isTakenById_[found->second] = true;
        }
    }

    /// A turn's meaning depends on its dialogue, so programs with ids are never matched by text.
    [[nodiscard]] bool goesByIdAlone(const Example& answer) const {
        return !answer.id.empty() && !answer.program.empty() && sharesIds_;
    }

    void byText(std::string (*keyOf)(std::string_view)) {
        if (std::ranges::all_of(matches_, &Matches::value_type::has_value)) return;
        std::vector<bool> isTaken(answers_.size());
        for (const auto& match : matches_) {
            if (match) isTaken[*match] = true;
        }
        struct Queue {
            std::vector<std::size_t> answers;
            std::size_t taken = 0;
            std::size_t last = 0;
        };
        std::unordered_map<std::string, Queue> queues;
        for (std::size_t at = 0; at < answers_.size(); ++at) {
            if (isTakenById_[at] || answers_[at].text.empty() || goesByIdAlone(answers_[at]))
                continue;
            Queue& queue = queues[keyOf(answers_[at].text)];
            if (!isTaken[at]) queue.answers.push_back(at);
            queue.last = at;
        }
        for (std::size_t row = 0; row < gold_.size(); ++row) {
            const auto found = matches_[row] ? queues.end() : queues.find(keyOf(gold_[row]->text));
            if (found == queues.end()) continue;
            Queue& queue = found->second;
            matches_[row] =
                queue.taken < queue.answers.size() ? queue.answers[queue.taken++] : queue.last;
        }
    }

    std::vector<const Example*> gold_;
    const std::vector<Example>& answers_;
    std::unordered_map<std::string_view, std::size_t> ids_;
    bool sharesIds_ = false;
    Matches matches_;
    std::vector<bool> isTakenById_;
};

}  // namespace

Matches matchAnswers(const Dataset& dataset, const Rows& rows,
                     const std::vector<Example>& answers) {
    return Matcher(dataset, rows, answers).run();
}

std::vector<Slot> moveSlots(const Example& answer, std::string_view goldText) {
    if (answer.slots.empty() || answer.text == goldText) return answer.slots;
    const Letters from(answer.text);
    const Letters to(goldText);
    std::vector<Slot> moved;
    for (Slot slot : answer.slots) {
        if (answer.text.empty()) {  // An answer by id alone has spans that count code points.
            const auto inGold = [goldText](std::size_t codePoints) {
                return byteOffsetOfCodePoint(goldText, codePoints).value_or(goldText.size());
            };
            slot.span = trimSpan({inGold(slot.span.begin), inGold(slot.span.end)}, goldText);
        } else {
            const std::size_t first = from.before(slot.span.begin);
            const std::size_t end = std::min(from.before(slot.span.end), to.bytes.size());
            if (first >= end) continue;
            slot.span = {to.sources[first].begin, to.sources[end - 1].end};
        }
        moved.push_back(std::move(slot));
    }
    return moved;
}

}  // namespace tailscope
