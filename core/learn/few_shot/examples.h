#pragma once

#include <unordered_map>

#include "core/data/dataset.h"
#include "core/learn/few_shot/text_features.h"

namespace tailscope {

/// What the few-shot learner learns from: one example for each wording among some rows, so that a
/// held-out example leaves no copy behind; and then the labels' names.
struct LabelledTexts {
    std::vector<std::string> labelNames;  ///< Sorted.
    std::vector<std::string> texts;
    Indices labels;              ///< Where the rows of a wording differ, the one with most traffic.
    std::vector<float> weights;  ///< The square root of the wording's count.
    std::int64_t fromRows = 0;   ///< How many of the examples are not names.
    std::unordered_map<std::string, std::int64_t> exampleOfWording;

    /// The rows' intents, with their names. `boosts` has a factor for each row's count, or is
    /// empty.
    static LabelledTexts ofIntents(const Dataset& dataset, const Rows& rows,
                                   std::span<const double> boosts = {});
    /// Label 1 where `isTrue`, and 0 elsewhere.
    static LabelledTexts ofProperty(const Dataset& dataset, const Rows& rows,
                                    const std::function<bool(const Example&)>& isTrue);

    [[nodiscard]] std::int64_t labelCount() const { return std::ssize(labelNames); }
    /// -1 for a name that is not a label.
    [[nodiscard]] std::int64_t labelNamed(const std::string& name) const;
    /// -1 if no row has this text's wording.
    [[nodiscard]] std::int64_t exampleOf(std::string_view text) const;
};

/// "card_arrival", "CardArrival" and "CARD-ARRIVAL" all give "card arrival".
std::string labelAsText(std::string_view name);

}  // namespace tailscope
