#include "core/analysis/metrics/answers.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/metrics/spans.h"
#include "core/base/wording.h"
#include "core/program/difference.h"
#include "core/text/escape.h"

namespace tailscope {
namespace {

std::string shortened(const std::string& text) {
    const std::size_t end = byteOffsetOfCodePoint(text, 300).value_or(text.size());
    return end < text.size() ? text.substr(0, end) + "…" : text;
}

/// A slot's value could be part of masked data, so pass an empty `text` to leave the values out.
std::string slotsOnlyIn(const std::vector<Slot>& slots, const std::vector<Slot>& others,
                        bool (*isAmong)(const Slot&, const std::vector<Slot>&),
                        std::string_view text) {
    std::vector<std::string> own;
    for (const Slot& slot : slots) {
        if (isAmong(slot, others)) continue;
        const std::string role = roleOf(slot);
        own.push_back(role.empty() ? slot.label : fmt::format("{} ({})", slot.label, role));
        if (!text.empty()) own.back().append(" = ").append(slot.span.of(text));
    }
    return own.empty() ? "no such slot" : joined(own, ", ");
}

}  // namespace

WrongAnswer describeWrong(const Evaluation& evaluation, const Outcome& outcome, bool masks) {
    const Example& gold = evaluation.gold(outcome);
    const Prediction& answer = outcome.prediction;
    const auto masked = [masks](const std::string& text) {
        return masks ? maskPersonal(text) : text;
    };
    WrongAnswer wrong{masked(gold.text), gold.intent, answer.intent};
    if (evaluation.ofPrograms) {
        const std::vector<Mistake> mistakes = mistakesOf(gold.program, answer.program);
        wrong.expected = masked(
            mistakes.empty() || mistakes[0].expected.empty() ? gold.program : mistakes[0].expected);
        wrong.predicted = mistakes.empty() ? "" : masked(describe(mistakes[0]));
    } else if (outcome.intentRight) {
        const std::string_view text = wrong.text == gold.text ? gold.text : std::string_view();
        wrong.expected = slotsOnlyIn(gold.slots, answer.slots, isFound, text);
        wrong.predicted = slotsOnlyIn(answer.slots, gold.slots, isExpected, text);
    }
    if (answer.missing || wrong.predicted.empty()) wrong.predicted = "no answer";
    return {shortened(wrong.text), shortened(wrong.expected), shortened(wrong.predicted)};
}

std::vector<std::size_t> worstFirst(const Evaluation& evaluation,
                                    std::vector<std::size_t> outcomes) {
    std::ranges::stable_sort(outcomes, std::greater(), [&evaluation](std::size_t at) {
        const Outcome& outcome = evaluation.outcomes[at];
        return std::pair(evaluation.gold(outcome).count, outcome.prediction.confidence.value_or(0));
    });
    return outcomes;
}

std::string describeChange(const std::optional<Estimate>& delta) {
    if (!delta) return "n/a";
    return fmt::format("{:+.1f} ({:+.1f} to {:+.1f})", 100 * delta->value, 100 * delta->low,
                       100 * delta->high);
}

}  // namespace tailscope
