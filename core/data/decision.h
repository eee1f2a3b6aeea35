#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/data/example.h"

namespace tailscope {

/// A reviewer's decision on a row, or on an intent.
struct Decision {
    // Workspaces store these as numbers: add values, never renumber.
    enum class Action : std::uint8_t {
        Keep = 0,
        Relabel = 1,
        Edit = 2,
        Remove = 3,
        Add = 4,
        Rename = 5
    };

    Action action = Action::Keep;
    std::string subject;  ///< The row's id, or the intent that is renamed. Empty for `Add`.

    /// The row's new content. `Rename` uses only `intent`, for the new name.
    std::string text;
    std::string intent;
    std::vector<Slot> slots;
    std::string program;

    std::string who;
    /// The row of a log was picked to be learned from, and not drawn for its test sample.
    bool forTraining = false;

    // Set by the workspace.
    std::string when;        ///< ISO 8601 in UTC.
    std::int64_t key = 0;    ///< Increases in the order of saving; 0 until saved.
    std::int64_t batch = 0;  ///< Shared by decisions that were saved, and are undone, together.
    bool applied = false;

    static Decision keep(const Example& row) { return on(row, Action::Keep); }
    static Decision remove(const Example& row) { return on(row, Action::Remove); }
    static Decision relabel(const Example& row, std::string intent) {
        return {Action::Relabel, row.id, row.text, std::move(intent), row.slots, row.program};
    }
    /// `row` has the original row's id, and the new text, intent, slots and program.
    static Decision edit(const Example& row) { return on(row, Action::Edit); }
    /// A new training row.
    static Decision add(const Example& row) {
        return {Action::Add, {}, row.text, row.intent, row.slots, row.program};
    }
    /// Renames an intent in every split. Renaming it to an existing intent merges the two.
    static Decision rename(std::string from, std::string to) {
        return {Action::Rename, std::move(from), {}, std::move(to)};
    }

    bool operator==(const Decision&) const = default;

private:
    static Decision on(const Example& row, Action action) {
        return {action, row.id, row.text, row.intent, row.slots, row.program};
    }
};

}  // namespace tailscope
