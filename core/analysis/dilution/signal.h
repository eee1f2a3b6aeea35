#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/analysis/dilution/growth.h"
#include "core/analysis/dilution/triggers.h"

namespace tailscope {

/// A training set of one size, and its rows that have a trigger.
struct SignalPoint {
    std::int64_t size = 0;
    Rows withBoth;  ///< A trigger and the symbol.
    Rows diluting;  ///< A trigger, and not the symbol.

    [[nodiscard]] std::int64_t withTrigger() const {
        return std::ssize(withBoth) + std::ssize(diluting);
    }

    /// Source signal strength: the share of the rows with a trigger that have the symbol, with
    /// Wilson's interval. Undefined when no row has a trigger.
    [[nodiscard]] std::optional<Estimate> strength() const;
};

struct Signal {
    Triggers triggers;
    std::vector<SignalPoint> curve;  ///< A what-if: the symbol has only its kept rows.
    SignalPoint asItIs;              ///< All the training rows.
    std::optional<double> coverage;  ///< The share of the symbol's training rows with a trigger.
    Rows competing;                  ///< Test rows with a trigger, and not the symbol.
};

/// One symbol's growth splits, worked out once, so that measuring other triggers takes no time.
class SignalProbe {
public:
    /// Empty `sizes` gives the default ones. Throws InputError as `growthSplit` does.
    SignalProbe(std::shared_ptr<const WordIndex> words, Symbol symbol,
                std::int64_t keep = defaultKeep, std::vector<std::int64_t> sizes = {},
                std::optional<GrowthOrder> order = {});

    [[nodiscard]] const Symbol& symbol() const { return symbol_; }
    /// As asked, or all that there are.
    [[nodiscard]] std::int64_t keep() const { return keep_; }
    /// Rising, and cut to what the data has.
    [[nodiscard]] const std::vector<std::int64_t>& sizes() const { return sizes_; }

    [[nodiscard]] Signal measure(const Triggers& triggers) const;

private:
    struct Entry {
        std::size_t row = 0;
        bool hasSymbol = false;
        std::int64_t joinsAt = 0;  ///< The least size that has the row; `maxSize` when none does.
    };

    std::shared_ptr<const WordIndex> words_;
    Symbol symbol_;
    std::int64_t keep_ = 0;
    std::int64_t symbolRows_ = 0;
    std::vector<std::int64_t> sizes_;
    std::vector<Entry> training_;
    Rows testWithoutSymbol_;
};

}  // namespace tailscope
