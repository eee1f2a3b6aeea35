#include "core/present/gate_output.h"

#include <algorithm>
#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "core/analysis/metrics/answers.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/text/escape.h"

namespace tailscope {
namespace {

/// Users' text is formatted as code, so that GitHub or GitLab turns none of it into links.
Table::Cell asCode(const std::string& text, const std::string& before = {}) {
    return Table::Cell::markup(before + escapeMarkdown(text));
}

Table::Row rowOf(const GateCheck& check) {
    const Difference& change = check.difference;
    const bool isNamed = check.scope == GateScope::Slice || check.scope == GateScope::Label;
    const char* mark =
        !check.failure.empty() ? "❌ fails" : (check.isUnjudged() ? "too few to judge" : "✅");
    return {isNamed ? asCode(check.name, fmt::format("{} ", nameOf(check.scope))) : check.title(),
            mark,
            change.a ? percent(change.a->value) : "n/a",
            percent(check.score.value),
            describeChange(change.delta),
            withCommas(check.n),
            describe(check.limit)};
}

std::string brokenRows(const Comparison& comparison, bool masks) {
    constexpr std::size_t most = 10;
    const Evaluation& run = *comparison.b.front();
    const Difference& all = comparison.segments.at(Segment::None);
    std::string text =
        fmt::format("\nIt fixes {} and breaks {}.\n", counted(std::ssize(all.fixed), "row"),
                    withCommas(std::ssize(all.broken)));
    if (all.broken.empty()) return text;
    Table table{{"Now wrong", "Expected", "Predicted"}};
    const std::vector<std::size_t> worst = worstFirst(run, all.broken);
    for (const std::size_t at : worst | std::views::take(most)) {
        const WrongAnswer wrong = describeWrong(run, run.outcomes[at], masks);
        table.add({asCode(wrong.text), asCode(wrong.expected), asCode(wrong.predicted)});
    }
    return text + '\n' + table.render(TableFormat::Markdown);
}

}  // namespace

std::string toMarkdown(const GateResult& result, bool masks) {
    constexpr std::size_t maxRows = 100;  // A comment on a pull request has a limited length.
    const std::int64_t failures = result.failures();
    std::string text = failures > 0
                           ? fmt::format("## ❌ Tailscope gate: failed {} of {}\n\n", failures,
                                         counted(std::ssize(result.checks), "check"))
                           : "## ✅ Tailscope gate: passed\n\n";
    text += fmt::format("The {} of {}{}.\n\n", result.metric, escapeMarkdown(result.run),
                        result.comparison ? " against " + escapeMarkdown(result.baseline) : "");
    std::vector<const GateCheck*> shown;
    for (const GateCheck& check : result.checks) {
        if (!check.failure.empty() || check.scope != GateScope::Label) shown.push_back(&check);
    }
    std::ranges::stable_partition(shown,
                                  [](const GateCheck* check) { return !check->failure.empty(); });
    shown.resize(std::min(shown.size(), maxRows));
    Table table{
        {"Rows", "Result", "Baseline>", "Now>", "Change, points (95% interval)>", "n>", "Limit"}};
    for (const GateCheck* check : shown) table.add(rowOf(*check));
    text += table.render(TableFormat::Markdown);
    if (const auto rest = std::ssize(result.checks) - std::ssize(shown); rest > 0) {
        text += fmt::format("\nNot shown: {}{}.\n", counted(rest, "check"),
                            std::cmp_greater(failures, maxRows) ? "" : " that did not fail");
    }
    for (const GateCheck* check : shown) {
        if (check->limit == Limit()) text += '\n' + escapeMarkdown(check->failure) + '\n';
    }
    if (result.comparison) text += brokenRows(*result.comparison, masks);
    for (const std::string& note : result.notes) text += "\n- " + escapeMarkdown(note);
    return result.notes.empty() ? text : text + '\n';
}

std::string toJunit(const GateResult& result) {
    const std::string counts =
        fmt::format(R"(name="tailscope gate" tests="{}" failures="{}" errors="0")",
                    result.checks.size(), result.failures());
    std::string xml = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} "
        "skipped=\"{1}\">\n",
        counts, std::ranges::count_if(result.checks, &GateCheck::isUnjudged));
    for (const GateCheck& check : result.checks) {
        const std::string figures =
            escapeXml(fmt::format("The {} is {}, n = {}. The limit is {}.", result.metric,
                                  describe(check.score), check.n, describe(check.limit)));
        xml += fmt::format("    <testcase classname=\"tailscope.{}\" name=\"{}\" time=\"0\">\n",
                           nameOf(check.scope), escapeXml(check.name));
        if (!check.failure.empty()) {
            xml += fmt::format("      <failure message=\"{}\">{}</failure>\n",
                               escapeXml(check.failure), figures);
        } else if (check.isUnjudged()) {
            xml += fmt::format(
                "      <skipped message=\"Too few rows to judge: a drop takes {} broken utterances "
                "to show.\"/>\n",
                check.difference.fewestToDetect);
        }
        xml += fmt::format("      <system-out>{}</system-out>\n    </testcase>\n", figures);
    }
    return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace tailscope
