#pragma once

#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/decision.h"

namespace tailscope::ui {

/// The decisions that wait to be applied, and what they will make of a row.
class Pending {
public:
    /// Takes them oldest first, and leaves out those that are applied.
    explicit Pending(std::vector<Decision> decisions = {});

    [[nodiscard]] const std::vector<Decision>& all() const { return decisions_; }

    /// The last one, or null.
    [[nodiscard]] const Decision* on(const Example& row) const;

    /// A further decision starts from this, or it would bring back the old text or name.
    [[nodiscard]] Example asDecided(Example row) const;

    /// What the intent will be called.
    [[nodiscard]] std::string renamed(std::string intent) const {
        return renamedFrom(0, std::move(intent));
    }

    /// The intents that there will be, given those that there are. Sorted.
    [[nodiscard]] std::vector<std::string> intents(const std::vector<std::string>& present) const;

    [[nodiscard]] Rows removedRows(const Dataset& dataset) const;

private:
    /// By the renamings from that position on.
    [[nodiscard]] std::string renamedFrom(std::size_t position, std::string intent) const;

    std::vector<Decision> decisions_;
    std::unordered_map<std::string, std::size_t> lastOnRow_;
    std::vector<std::size_t> renamings_;
};

using PendingPtr = std::shared_ptr<const Pending>;

}  // namespace tailscope::ui
