#include "core/learn/remedies/recommended.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <numeric>

#include "core/analysis/dilution/presence.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/train/sampler.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::size_t mostCopies = 32;

/// Caps the extra draws per epoch, and the extra texts, as a share of the original number.
constexpr double mostExtra = 0.5;

bool isInSlot(const Example& row, std::size_t place) {
    return std::ranges::any_of(row.slots, [place](const Slot& slot) {
        return slot.span.begin < place && place < slot.span.end;
    });
}

/// Keeps duplicates, so that common words are drawn often.
std::vector<std::string_view> wordsOutsideSlots(const Dataset& dataset, const Rows& training) {
    std::vector<std::string_view> words;
    for (const std::size_t at : training) {
        const Example& row = dataset.examples[at];
        for (const Span word : splitWords(row.text)) {
            const bool isValue = std::ranges::any_of(row.slots, [word](const Slot& slot) {
                return slot.span.begin < word.end && word.begin < slot.span.end;
            });
            if (!isValue) words.push_back(word.of(row.text));
        }
    }
    return words;
}

Example withNoise(Example row, const std::vector<std::string_view>& words, double insertionRate,
                  Random& random) {
    const bool hasSpaces = row.text.find(' ') != std::string::npos;
    std::vector<std::size_t> places;
    for (const Span word : splitWords(row.text)) {
        if (!hasSpaces || word.begin == 0 || row.text[word.begin - 1] == ' ')
            places.push_back(word.begin);
    }
    if (random.uniform() < insertionRate)
        row.text += fmt::format(" {}", words[random.below(words.size())]);
    for (; !places.empty(); places.pop_back()) {
        if (random.uniform() >= insertionRate || isInSlot(row, places.back())) continue;
        const std::string noise = fmt::format("{} ", words[random.below(words.size())]);
        row.text.insert(places.back(), noise);
        for (Slot& slot : row.slots) {
            if (slot.span.begin < places.back()) continue;
            slot.span.begin += noise.size();
            slot.span.end += noise.size();
        }
    }
    return row;
}

}  // namespace

OversamplingPlan planOversampling(const RunSpec& spec, const Dataset& dataset,
                                  const Rows& training) {
    const std::vector<double> plain = expectedDraws(dataset, training, usesPaperPreset(spec));
    const std::map<Symbol, Presence> presences = presenceIn(dataset, training, plain);
    const std::string& name = spec.symbol.empty() ? spec.focus : spec.symbol;
    const Symbol named = name.empty() ? Symbol{} : findSymbol(dataset, name);
    const Hyperparameters values =
        hyperparametersOf({.remedy = recommendedRemedy, .hyperparameters = spec.hyperparameters});
    OversamplingPlan oversampling{.draws = plain, .insertionRate = values.at("insertion-rate")};
    for (const auto& [symbol, presence] : presences) {
        const bool isLearned =
            (symbol.kind == LabelKind::Function) == (spec.task() == TaskKind::Programs);
        if (!isLearned || (name.empty() ? !presence.isRare() : symbol != named)) continue;
        const double shortfall =
            std::clamp(presence.usual / presence.weight, 1.0, values.at("max-shortfall"));
        const bool isIntent = symbol.kind == LabelKind::Intent;
        const double boost = isIntent ? std::sqrt(shortfall) : shortfall;
        oversampling.boosts[symbol] = boost;
        // An intent that the user did not name may be rare in use too, so a bias would cost
        // precision.
        if (isIntent && !name.empty())
            oversampling.logitBias[symbol.name] =
                static_cast<float>(values.at("bias-strength") * std::log(boost));
        for (const std::size_t at : presence.places)
            oversampling.draws[at] = std::max(oversampling.draws[at], boost * plain[at]);
    }
    const double before = std::reduce(plain.begin(), plain.end());
    const double extra = std::reduce(oversampling.draws.begin(), oversampling.draws.end()) - before;
    if (extra <= mostExtra * before) return oversampling;
    const double afforded = mostExtra * before / extra;
    for (auto& [symbol, boost] : oversampling.boosts) boost = std::lerp(1.0, boost, afforded);
    for (std::size_t at = 0; at < plain.size(); ++at)
        oversampling.draws[at] = std::lerp(plain[at], oversampling.draws[at], afforded);
    return oversampling;
}

NoisyCopies noisyCopies(const OversamplingPlan& oversampling, const Dataset& dataset,
                        const Rows& training) {
    const std::vector<std::string_view> words = wordsOutsideSlots(dataset, training);
    NoisyCopies noisy;
    for (std::size_t at = 0; at < training.size() && !words.empty(); ++at) {
        if (oversampling.logitBias.contains(dataset.examples[training[at]].intent))
            noisy.firstOf[at] = 0;
    }
    if (noisy.firstOf.empty()) return noisy;
    const auto afforded =
        static_cast<std::size_t>(mostExtra * static_cast<double>(training.size()));
    noisy.each = std::clamp<std::size_t>(afforded / noisy.firstOf.size(), 1, mostCopies);
    for (auto& [at, first] : noisy.firstOf) {
        const Example& row = dataset.examples[training[at]];
        Random random(stableHash(row.text));
        first = noisy.copies.examples.size();
        for (std::size_t copy = 0; copy < noisy.each; ++copy)
            noisy.copies.examples.push_back(
                withNoise(row, words, oversampling.insertionRate, random));
    }
    return noisy;
}

std::string describe(const OversamplingPlan& oversampling) {
    if (oversampling.boosts.empty()) {
        return "No symbol is rare here, so the remedy changed nothing. Name one with --for to "
               "treat it all the same.";
    }
    std::vector<std::pair<Symbol, double>> boosts(oversampling.boosts.begin(),
                                                  oversampling.boosts.end());
    std::ranges::stable_sort(boosts, std::greater(), [](const auto& each) { return each.second; });
    const auto parts = transformed(boosts, [](const auto& each) {
        return fmt::format("{} ({:.1f})", each.first.name, each.second);
    });
    return fmt::format("Oversampled by the remedy, with each factor: {}.", listed(parts));
}

}  // namespace tailscope
