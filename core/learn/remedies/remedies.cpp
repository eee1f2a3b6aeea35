#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <map>

#include "core/base/ranges.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/remedies/remedy.h"

namespace tailscope {
namespace {

bool isDiluting(const RunSpec& spec, const Example& row) {
    return !findTriggers(row.text, spec.triggers).empty();
}

double fixedRepeats(const RunSpec& spec, const KeptShare& /*kept*/) {
    return spec.upsampleFactor;
}

double adaptiveRepeats(const RunSpec& spec, const KeptShare& kept) {
    const double share = kept.rows / static_cast<double>(spec.baseSize.value());
    if (share >= 1) {
        throw InputError(
            fmt::format("The base size must be larger than the {} rows that are kept.", kept.rows));
    }
    // Solves r * draws / (r * draws + otherDraws) = share. Rows are never thinned out.
    return std::max(1.0, share / (1 - share) * kept.otherDraws / kept.draws);
}

constexpr std::array remedies{
    RemedyKind{.choice = {"none", "None", "Plain training."}, .needsSymbol = false},
    RemedyKind{.choice = {recommendedRemedy, "Recommended",
                          "Oversamples a rare symbol with noisy copies, and raises its logit."},
               .needsSymbol = false},
    RemedyKind{
        .choice = {"upsample", "Upsample", "Repeats the symbol's rows, 32 times by default."},
        .repeats = fixedRepeats},
    RemedyKind{.choice = {"upsample-adaptive", "Adaptive upsampling",
                          "Repeats the symbol's rows so that their share stays as it is in a small "
                          "training set."},
               .repeats = adaptiveRepeats},
    RemedyKind{.choice = {"dro", "Group DRO",
                          "Learns in each batch from the group of rows that is doing worst."},
               .needsSymbol = false,
               .weighting = makeWorstGroup},
    RemedyKind{.choice = {"dro-online", "Online group DRO",
                          "Slowly shifts weight to the groups of rows that are doing worst."},
               .needsSymbol = false,
               .weighting = makeOnlineGroups},
    RemedyKind{.choice = {"no-dilution", "No dilution",
                          "An experiment, not a cure: leaves out the rows that have a trigger and "
                          "not the symbol."},
               .skips = isDiluting},
};

}  // namespace

std::vector<float> LossWeighting::weigh(std::span<const std::size_t> rows,
                                        std::span<const float> /*losses*/) {
    return std::vector<float>(rows.size(), 1 / static_cast<float>(rows.size()));
}

std::vector<Choice> remedyChoices() {
    return choicesOf(remedies);
}

const RemedyKind& remedyNamed(const std::string& name) {
    return rowNamed(remedies, "remedy", name);
}

void repeatKeptRows(const RunSpec& spec, const Dataset& dataset, const Rows& training,
                    std::vector<double>& draws) {
    const RemedyKind& remedy = remedyNamed(spec.remedy);
    if (spec.remedy == recommendedRemedy) draws = planOversampling(spec, dataset, training).draws;
    if (remedy.repeats == nullptr) return;
    const Symbol symbol = findSymbol(dataset, spec.symbol);
    const auto isKept = [&](std::size_t at) { return symbol.isIn(dataset.examples[training[at]]); };
    KeptShare kept;
    for (std::size_t at = 0; at < draws.size(); ++at) {
        kept.rows += isKept(at) ? 1 : 0;
        (isKept(at) ? kept.draws : kept.otherDraws) += draws[at];
    }
    const double repeats = remedy.repeats(spec, kept);
    for (std::size_t at = 0; at < draws.size(); ++at) draws[at] *= isKept(at) ? repeats : 1;
}

std::unique_ptr<LossWeighting> makeLossWeighting(const RunSpec& spec, const Dataset& dataset,
                                                 const Rows& training) {
    const RemedyKind& remedy = remedyNamed(spec.remedy);
    if (remedy.weighting == nullptr) return std::make_unique<LossWeighting>();
    const Symbol symbol = spec.symbol.empty() ? Symbol{} : findSymbol(dataset, spec.symbol);
    std::map<std::string_view, int> intents;
    std::vector<int> groups = transformed(training, [&](std::size_t row) -> int {
        const Example& example = dataset.examples[row];
        if (symbol.kind != LabelKind::Intent) return symbol.isIn(example) ? 1 : 0;
        return intents.emplace(example.intent, intents.size()).first->second;
    });
    return remedy.weighting(std::move(groups), hyperparametersOf(spec));
}

}  // namespace tailscope
