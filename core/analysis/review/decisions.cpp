#include "core/analysis/review/decisions.h"

#include <fmt/format.h>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/error.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

using Action = Decision::Action;

void applyToRow(const Decision& decision, Example& row) {
    if (decision.action == Action::Keep || decision.action == Action::Remove) return;
    if (decision.forTraining && !row.isLabelled()) markForTraining(row);
    row.intent = decision.intent;
    if (decision.action == Action::Relabel) return;
    row.text = decision.text;
    row.slots = decision.slots;
    row.program = decision.program;
    cleanLabels(row);
}

void restoreTextAndProgram(const Example& original, Example& row) {
    row.text = original.text;
    row.slots = original.slots;
    row.program = original.program;
}

void validateProgram(const std::string& text) {
    try {
        readProgram(text);
    } catch (const ProgramError& error) {
        throw InputError(fmt::format("The program does not parse. {}", error.what()));
    }
}

std::string describeRow(const Decision& decision) {
    std::string text = fmt::format("\"{}\"", decision.text);
    if (!decision.intent.empty()) text += fmt::format(" ({})", decision.intent);
    return decision.program.empty() ? text : text + " with " + decision.program;
}

void renameIntent(Dataset& dataset, const Decision& decision) {
    for (Example& row : dataset.examples) {
        if (row.intent == decision.subject) row.intent = decision.intent;
    }
    if (dataset.traits.outOfScope == decision.subject) dataset.traits.outOfScope = decision.intent;
}

}  // namespace

std::string describe(const Decision& decision) {
    switch (decision.action) {
        case Action::Keep: return "keep";
        case Action::Relabel: return "relabel as " + decision.intent;
        case Action::Edit: return "edit to " + describeRow(decision);
        case Action::Remove: return "remove";
        case Action::Add: return "add " + describeRow(decision);
        case Action::Rename: break;
    }
    return fmt::format("rename {} to {}", decision.subject, decision.intent);
}

void validate(const Decision& decision) {
    if (decision.action == Action::Keep || decision.action == Action::Remove) return;
    const bool writesRow = decision.action == Action::Edit || decision.action == Action::Add;
    if (writesRow && !trimmed(decision.program).empty()) {
        validateProgram(decision.program);
    } else if (trimmed(decision.intent).empty()) {
        throw InputError("An intent needs a name.");
    }
    if (decision.action == Action::Rename) return;
    if (trimmed(decision.text).empty()) throw InputError("An example needs some text.");
    for (const Slot& slot : decision.slots) {
        if (slot.label.empty() || slot.span.begin >= slot.span.end ||
            slot.span.end > decision.text.size() || firstInvalidUtf8(slot.span.of(decision.text))) {
            throw InputError("Each slot needs a type, and a span that lies inside the text.");
        }
    }
}

Edited applyDecisions(const Dataset& dataset, const std::vector<Decision>& decisions) {
    Edited edited{dataset};
    std::vector<Example>& rows = edited.dataset.examples;
    std::unordered_map<std::string_view, std::size_t> positions;
    for (const Example& row : dataset.examples) positions.emplace(row.id, positions.size());
    // A new example has never been seen in traffic.
    const Segment segmentOfNew = dataset.hasSegments() ? Segment::Tail : Segment::None;

    std::unordered_map<std::string, bool> removed;
    for (const Decision& decision : decisions) {
        if (decision.action == Action::Rename) {
            renameIntent(edited.dataset, decision);
        } else if (decision.action == Action::Add) {
            applyToRow(decision, rows.emplace_back(Example{.segment = segmentOfNew}));
        } else if (const auto found = positions.find(decision.subject); found != positions.end()) {
            if (decision.action == Action::Keep)
                restoreTextAndProgram(dataset.examples[found->second], rows[found->second]);
            applyToRow(decision, rows[found->second]);
            removed[decision.subject] = decision.action == Action::Remove;
        } else {
            edited.orphans.push_back(decision);
        }
    }
    std::erase_if(rows, [&removed](const Example& row) {
        return removed.contains(row.id) && removed.at(row.id);
    });
    return edited;
}

ReviewedRows::ReviewedRows(const std::vector<Decision>& decisions) {
    for (const Decision& decision : decisions) {
        if (decision.action == Action::Add) continue;
        if (decision.action != Action::Rename) {
            latest_[decision.subject] = decision;
            continue;
        }
        // A row that was kept under the old name is still kept under the new one.
        for (auto& [id, earlier] : latest_) {
            if (decision.applied && earlier.intent == decision.subject)
                earlier.intent = decision.intent;
        }
    }
}

const Decision* ReviewedRows::decisionOn(const Example& row) const {
    const auto found = latest_.find(row.id);
    if (found == latest_.end()) return nullptr;
    const Decision& decision = found->second;
    const bool asLeft = decision.action != Action::Remove && decision.text == row.text &&
                        decision.intent == row.intent && decision.program == row.program;
    return !decision.applied || asLeft ? &decision : nullptr;
}

}  // namespace tailscope
