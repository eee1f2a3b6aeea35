#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "core/analysis/gate/gate.h"
#include "core/analysis/metrics/answers.h"
#include "core/base/wording.h"
#include "core/text/escape.h"

namespace tailscope {
namespace {

std::string rowOf(const GateCheck& check) {
    const Difference& change = check.difference;
    const bool isNamed = check.scope == GateScope::Slice || check.scope == GateScope::Label;
    const char* mark =
        !check.failure.empty() ? "❌ fails" : (check.isUnjudged() ? "too few to judge" : "✅");
    return fmt::format(
        "| {} | {} | {} | {} | {} | {} | {} |\n",
        isNamed ? fmt::format("{} {}", nameOf(check.scope), escapeMarkdown(check.name))
                : check.title(),
        mark, change.a ? percent(change.a->value) : "n/a", percent(check.score.value),
        describeChange(change.delta), withCommas(check.n), describe(check.limit));
}

std::string brokenRows(const Comparison& comparison, bool masks) {
    constexpr std::size_t most = 10;
    const Evaluation& run = *comparison.b.front();
    const Difference& all = comparison.segments.at(Segment::None);
    std::string text =
        fmt::format("\nIt fixes {} and breaks {}.\n", counted(std::ssize(all.fixed), "row"),
                    withCommas(std::ssize(all.broken)));
    if (all.broken.empty()) return text;
    text += "\n| Now wrong | Expected | Predicted |\n| --- | --- | --- |\n";
    const std::vector<std::size_t> worst = worstFirst(run, all.broken);
    for (const std::size_t at : worst | std::views::take(most)) {
        const WrongAnswer wrong = describeWrong(run, run.outcomes[at], masks);
        text += fmt::format("| {} | {} | {} |\n", escapeMarkdown(wrong.text),
                            escapeMarkdown(wrong.expected), escapeMarkdown(wrong.predicted));
    }
    return text;
}

}  // namespace

std::string toMarkdown(const GateResult& result, bool masks) {
    constexpr std::size_t mostRows = 100;  // A comment on a pull request has a limited length.
    const std::int64_t failures = result.failures();
    std::string text = failures > 0
                           ? fmt::format("## ❌ Tailscope gate: failed {} of {}\n\n", failures,
                                         counted(std::ssize(result.checks), "check"))
                           : "## ✅ Tailscope gate: passed\n\n";
    text += fmt::format("The {} of {}{}.\n\n", result.metric, escapeMarkdown(result.run),
                        result.comparison ? " against " + escapeMarkdown(result.baseline) : "");
    text +=
        "| Rows | Result | Baseline | Now | Change, points (95% interval) | n | Limit |\n| --- | "
        "--- | ---: | ---: | ---: | ---: | --- |\n";
    std::vector<const GateCheck*> shown;
    for (const GateCheck& check : result.checks) {
        if (!check.failure.empty() || check.scope != GateScope::Label) shown.push_back(&check);
    }
    std::ranges::stable_partition(shown,
                                  [](const GateCheck* check) { return !check->failure.empty(); });
    shown.resize(std::min(shown.size(), mostRows));
    for (const GateCheck* check : shown) text += rowOf(*check);
    if (const auto rest = std::ssize(result.checks) - std::ssize(shown); rest > 0) {
        text += fmt::format("\nNot shown: {}{}.\n", counted(rest, "check"),
                            std::cmp_greater(failures, mostRows) ? "" : " that did not fail");
    }
    for (const GateCheck* check : shown) {
        if (check->limit == Limit()) text += '\n' + escapeMarkdown(check->failure) + '\n';
    }
    if (result.comparison) text += brokenRows(*result.comparison, masks);
    for (const std::string& note : result.notes) text += "\n- " + escapeMarkdown(note);
    return result.notes.empty() ? text : text + '\n';
}

}  // namespace tailscope
