#pragma once

#include "core/analysis/dilution/triggers.h"

namespace tailscope {

/// Names groups of rows by their own words.
class Keywords {
public:
    /// `rows` are those that a group is contrasted with. The index must outlive this.
    Keywords(const WordIndex& words, const Rows& rows);

    /// The words that many rows of the group have and few others do, the most telling first.
    [[nodiscard]] std::vector<std::string> of(const Rows& group, std::size_t most = 3) const;

private:
    const WordIndex& words_;
    std::vector<double> shares_;  ///< By word, the share of the rows that have it.
};

}  // namespace tailscope
