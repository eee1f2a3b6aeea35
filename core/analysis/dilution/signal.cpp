#include "core/analysis/dilution/signal.h"

#include <algorithm>

#include "core/analysis/metrics/intervals.h"

namespace tailscope {

std::optional<Estimate> SignalPoint::strength() const {
    const auto rows = static_cast<double>(withTrigger());
    return rows > 0 ? std::optional(wilson(static_cast<double>(withBoth.size()) / rows, rows))
                    : std::nullopt;
}

SignalProbe::SignalProbe(std::shared_ptr<const WordIndex> words, Symbol symbol, std::int64_t keep,
                         std::vector<std::int64_t> sizes, std::optional<GrowthOrder> order)
    : words_(std::move(words)), symbol_(std::move(symbol)), sizes_(std::move(sizes)) {
    const Dataset& dataset = words_->dataset();
    const Rows ordered = orderForGrowth(dataset, dataset.rowsOf(Split::Train),
                                        order.value_or(defaultOrder(dataset)));
    std::ranges::sort(sizes_);
    const Rows smallest =
        growthSplit(dataset, ordered, symbol_, keep, sizes_.empty() ? maxSize : sizes_.front());
    keep_ = std::ranges::count_if(
        smallest, [&](std::size_t row) { return symbol_.isIn(dataset.examples[row]); });

    std::int64_t largest = keep_;
    training_.reserve(ordered.size());
    for (const std::size_t row : ordered) {
        if (symbol_.isIn(dataset.examples[row])) {
            training_.push_back({row, true, symbolRows_++ < keep_ ? 0 : maxSize});
        } else {
            training_.push_back({row, false, ++largest});
        }
    }
    if (sizes_.empty()) sizes_ = defaultSizes(largest, keep_, symbol_.kind);
    for (std::int64_t& size : sizes_) size = std::min(size, largest);
    sizes_.erase(std::ranges::unique(sizes_).begin(), sizes_.end());

    testWithoutSymbol_ = dataset.rowsOf(Split::Test);
    std::erase_if(testWithoutSymbol_, [&](std::size_t row) {
        return !dataset.examples[row].isLabelled() || symbol_.isIn(dataset.examples[row]);
    });
}

Signal SignalProbe::measure(const Triggers& triggers) const {
    const std::vector<bool> triggered = words_->match(triggers);
    Signal signal{.triggers = triggers, .asItIs = {.size = std::ssize(training_)}};
    for (const std::int64_t size : sizes_) signal.curve.push_back({.size = size});
    for (const Entry& entry : training_) {
        if (!triggered[entry.row]) continue;
        const auto addTo = [&entry](SignalPoint& point) {
            (entry.hasSymbol ? point.withBoth : point.diluting).push_back(entry.row);
        };
        addTo(signal.asItIs);
        for (SignalPoint& point : signal.curve) {
            if (entry.joinsAt <= point.size) addTo(point);
        }
    }
    signal.coverage =
        static_cast<double>(signal.asItIs.withBoth.size()) / static_cast<double>(symbolRows_);
    std::ranges::copy_if(testWithoutSymbol_, std::back_inserter(signal.competing),
                         [&triggered](std::size_t row) { return triggered[row]; });
    return signal;
}

}  // namespace tailscope
