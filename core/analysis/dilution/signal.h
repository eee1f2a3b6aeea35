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
    Rows withBoth;  ///< Rows with a trigger and the symbol.
    Rows diluting;  ///< Rows with a trigger but without the symbol.

    [[nodiscard]] std::int64_t withTrigger() const {
        return std::ssize(withBoth) + std::ssize(diluting);
    }

    /// Source signal strength: the share of the rows with a trigger that have the symbol, with
    /// Wilson's interval. Undefined when no row has a trigger.
    [[nodiscard]] std::optional<Estimate> strength() const;
};

struct Signal {
    Triggers triggers;
    std::vector<SignalPoint> curve;  ///< One point for each growth split.
    SignalPoint asItIs;              ///< All the training rows.
    std::optional<double> coverage;  ///< The share of the symbol's training rows with a trigger.
    Rows competing;                  ///< Test rows with a trigger, and not the symbol.
};

/// One symbol's growth splits, computed once, so that measuring other triggers is fast.
class SignalProbe {
public:
    /// Empty `sizes` gives the default ones. Throws InputError as `growthSplit` does.
    SignalProbe(std::shared_ptr<const WordIndex> words, Symbol symbol,
                std::int64_t keep = defaultKeep, std::vector<std::int64_t> sizes = {},
                std::optional<GrowthOrder> order = {});

    [[nodiscard]] const Symbol& symbol() const { return symbol_; }
    /// The requested number of the symbol's rows, or all of them if there are fewer.
    [[nodiscard]] std::int64_t keep() const { return keep_; }
    /// Ascending, and capped at the size of the data.
    [[nodiscard]] const std::vector<std::int64_t>& sizes() const { return sizes_; }

    [[nodiscard]] Signal measure(const Triggers& triggers) const;

private:
    struct Entry {
        std::size_t row = 0;
        bool hasSymbol = false;
        /// The smallest size that includes the row; `maxSize` if none does.
        std::int64_t joinsAt = 0;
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
