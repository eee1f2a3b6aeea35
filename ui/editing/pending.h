#pragma once

#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/decision.h"

namespace tailscope::ui {

/// The decisions that have not been applied yet, and their effect on each row.
class Pending {
public:
    /// `decisions` are oldest first. Applied ones are ignored.
    explicit Pending(std::vector<Decision> decisions = {});

    [[nodiscard]] const std::vector<Decision>& all() const { return decisions_; }

    /// The latest decision on the row, or null.
    [[nodiscard]] const Decision* on(const Example& row) const;

    /// The row with its pending decisions applied. Base any new decision on this, so that it does
    /// not revert an earlier one.
    [[nodiscard]] Example asDecided(Example row) const;

    /// The intent's name after the pending renames.
    [[nodiscard]] std::string renamed(std::string intent) const {
        return renamedFrom(0, std::move(intent));
    }

    /// The sorted intents after applying the decisions, given the current ones.
    [[nodiscard]] std::vector<std::string> intents(const std::vector<std::string>& present) const;

    /// `likeliest`, followed by the other types that the data or a decision has.
    [[nodiscard]] std::vector<std::string> slotTypes(std::vector<std::string> likeliest,
                                                     const std::vector<std::string>& present) const;
    [[nodiscard]] std::map<std::string, std::int64_t> rowsByIntent(const Dataset& dataset) const;
    [[nodiscard]] Rows removedRows(const Dataset& dataset) const;

private:
    /// Applies the renames at or after `position` in `decisions_`.
    [[nodiscard]] std::string renamedFrom(std::size_t position, std::string intent) const;

    std::vector<Decision> decisions_;
    std::unordered_map<std::string, std::size_t> lastOnRow_;
    std::vector<std::size_t> renamings_;
};

using PendingPtr = std::shared_ptr<const Pending>;

}  // namespace tailscope::ui
