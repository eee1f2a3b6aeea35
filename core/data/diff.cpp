#include "core/data/diff.h"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_map>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/marked_text.h"
#include "core/program/difference.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

/// `edit` comes from a comparison with the newer program as gold and the older as predicted.
std::string describeEdit(const Mistake& edit) {
    switch (edit.kind) {
        case MistakeKind::WrongFunction:
        case MistakeKind::WrongLiteral: return edit.found + " → " + edit.expected;
        case MistakeKind::MissingArgument: return edit.expected + " added";
        case MistakeKind::ExtraArgument: return edit.found + " dropped";
        case MistakeKind::WrongOrder: return "arguments reordered";
        case MistakeKind::WrongType: return "a type changed";
        default: return "sharing changed";
    }
}

/// The row's intent, or if it has none, its program shortened to fit a table cell.
std::string labelOf(const Example& row) {
    if (!row.intent.empty()) return row.intent;
    const std::size_t cut = row.program.find(' ', 50);
    return cut == std::string::npos ? row.program : row.program.substr(0, cut) + " …";
}

void describeChange(const Example& before, const Example& after, Change& change) {
    std::vector<std::string> parts;
    const auto note = [&parts](std::string_view from, std::string_view to) {
        if (from != to)
            parts.push_back(
                fmt::format("{} → {}", from.empty() ? "none" : from, to.empty() ? "none" : to));
    };
    note(before.intent, after.intent);
    change.kind = parts.empty() ? "other" : "relabelled";
    if (before.text != after.text || before.slots != after.slots) {
        change.kind = "edited";
        parts.push_back("was: " + withSlotsMarked(before.text, before.slots));
    }
    if (before.program != after.program) {
        change.kind = "edited";
        parts.push_back("program: " + describeProgramChange(before.program, after.program));
    }
    note(nameOf(before.split), nameOf(after.split));
    note(nameOf(before.segment), nameOf(after.segment));
    note(fmt::format("count {}", before.count), fmt::format("count {}", after.count));
    change.what = parts.empty() ? "context or extra fields" : joined(parts, "; ");
}

}  // namespace

std::string describeProgramChange(const std::string& before, const std::string& after) {
    if (before.empty() || after.empty()) return after.empty() ? "taken away" : "added";
    const std::optional<Program> older = tryReadProgram(before);
    const std::optional<Program> newer = tryReadProgram(after);
    if (!newer) return older ? "no longer parses" : "still does not parse";
    if (!older) return "now parses";
    const std::vector<std::string> edits =
        transformed(differenceOf(*newer, *older).mistakes, describeEdit);
    return edits.empty() ? "the same canonical form" : listed(edits, "and", 3);
}

std::vector<Change> diff(const Dataset& before, const Dataset& after) {
    std::unordered_map<std::string_view, std::size_t> unmatched;
    for (const Example& row : before.examples) unmatched.emplace(row.id, unmatched.size());
    std::vector<Change> changes;
    for (std::size_t row = 0; row < after.examples.size(); ++row) {
        const Example& now = after.examples[row];
        const auto old = unmatched.extract(now.id);
        if (old.empty()) {
            changes.push_back({{}, row, "added", labelOf(now)});
        } else if (before.examples[old.mapped()] != now) {
            describeChange(before.examples[old.mapped()], now,
                           changes.emplace_back(old.mapped(), row));
        }
    }
    for (std::size_t row = 0; row < before.examples.size(); ++row) {
        const Example& gone = before.examples[row];
        if (unmatched.contains(gone.id)) changes.push_back({row, {}, "removed", labelOf(gone)});
    }
    return changes;
}

std::string summarise(const std::vector<Change>& changes) {
    std::vector<std::string> parts;
    for (const std::string_view kind : {"relabelled", "edited", "removed", "added", "other"}) {
        const auto count = std::ranges::count(changes, kind, &Change::kind);
        if (count > 0)
            parts.push_back(fmt::format("{} {}", withCommas(count),
                                        kind == "other" ? "otherwise changed" : kind));
    }
    return parts.empty() ? "no change" : listed(parts);
}

}  // namespace tailscope
