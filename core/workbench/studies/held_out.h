#pragma once

#include <map>
#include <optional>

#include "core/present/table.h"
#include "core/store/workspace.h"

namespace tailscope {

/// Table 7 of Kumar, Rumshisky and Gupta 2022: each method on each domain that it did not train on.
struct HeldOutScores {
    struct Row {
        std::string name;
        /// By domain: semantic accuracy or exact match, as the mean of the seeds.
        std::map<std::string, double> scores;
    };

    std::vector<std::string> domains;
    std::vector<Row> rows;  ///< A method with masks is followed by its row with random masks.

    /// Absent unless the row has every domain.
    [[nodiscard]] std::optional<double> meanOf(const Row& row) const;
    [[nodiscard]] Table table() const;
};

/// Uses those of `runs` that hold out a domain. Runs that differ only in the `chosen` settings,
/// which each domain may have chosen for itself, share a row.
HeldOutScores scoreHeldOut(Workspace& workspace, std::vector<Run> runs,
                           const std::vector<std::string>& chosen = {});

}  // namespace tailscope
