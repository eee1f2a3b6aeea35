#include "core/metrics/answers.h"

#include <algorithm>
#include <format>

#include "core/base/wording.h"
#include "core/metrics/spans.h"
#include "core/program/difference.h"
#include "core/text/escape.h"

namespace tailscope {
namespace {

std::string shortened(const std::string& text) {
    const std::size_t end = byteOffsetOfCodePoint(text, 300).value_or(text.size());
    return end < text.size() ? text.substr(0, end) + "…" : text;
}

/// A slot's value could be a piece of what was masked, so it is shown only with its whole text.
std::string slotsOnlyIn(const std::vector<Slot>& slots, const std::vector<Slot>& others,
                        std::string_view text, bool withValues) {
    std::vector<std::string> own;
    for (const Slot& slot : slots) {
        if (!hasSpan(others, slot))
            own.push_back(withValues ? std::format("{} = {}", slot.label, slot.span.of(text))
                                     : slot.label);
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
        const bool isWhole = wrong.text == gold.text;
        wrong.expected = slotsOnlyIn(gold.slots, answer.slots, gold.text, isWhole);
        wrong.predicted = slotsOnlyIn(answer.slots, gold.slots, gold.text, isWhole);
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
    return std::format("{:+.1f} ({:+.1f} to {:+.1f})", 100 * delta->value, 100 * delta->low,
                       100 * delta->high);
}

}  // namespace tailscope
