#include "core/learn/few_shot/examples.h"

#include <unicode/uchar.h>

#include "core/base/ranges.h"

namespace tailscope {
namespace {

void addRows(LabelledTexts& all, const Dataset& dataset, const Rows& rows,
             std::span<const double> boosts,
             const std::function<std::int64_t(const Example&)>& labelOf) {
    std::vector<std::map<std::int64_t, double>> votes;
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const Example& row = dataset.examples[rows[at]];
        const auto [place, isNew] =
            all.exampleOfWording.try_emplace(wordingOf(row.text), std::ssize(votes));
        if (isNew) {
            all.texts.push_back(row.text);
            votes.emplace_back();
        }
        votes[place->second][labelOf(row)] +=
            static_cast<double>(row.count) * (boosts.empty() ? 1 : boosts[at]);
    }
    for (const auto& counts : votes) {
        const auto& [label, count] =
            *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
        all.labels.push_back(label);
        all.weights.push_back(static_cast<float>(std::sqrt(count)));
    }
    all.fromRows = std::ssize(votes);
}

}  // namespace

LabelledTexts LabelledTexts::ofIntents(const Dataset& dataset, const Rows& rows,
                                       std::span<const double> boosts) {
    LabelledTexts all{
        transformed(rows, [&dataset](std::size_t row) { return dataset.examples[row].intent; })};
    sortUnique(all.labelNames);
    addRows(all, dataset, rows, boosts,
            [&all](const Example& row) { return all.labelNamed(row.intent); });
    for (std::int64_t label = 0; label < all.labelCount(); ++label) {
        if (all.labelNames[label] == dataset.traits.outOfScope) continue;
        std::string name = labelAsText(all.labelNames[label]);
        // The name of one intent must not contradict a row of another.
        if (const std::int64_t same = all.exampleOf(name); same >= 0 && all.labels[same] != label)
            continue;
        all.texts.push_back(std::move(name));
        all.labels.push_back(label);
        all.weights.push_back(1);
    }
    return all;
}

LabelledTexts LabelledTexts::ofProperty(const Dataset& dataset, const Rows& rows,
                                        const std::function<bool(const Example&)>& isTrue) {
    LabelledTexts all{{"false", "true"}};
    addRows(all, dataset, rows, {}, isTrue);
    return all;
}

std::int64_t LabelledTexts::labelNamed(const std::string& name) const {
    const auto found = std::ranges::lower_bound(labelNames, name);
    return found != labelNames.end() && *found == name ? found - labelNames.begin() : -1;
}

std::int64_t LabelledTexts::exampleOf(std::string_view text) const {
    const auto found = exampleOfWording.find(wordingOf(text));
    return found == exampleOfWording.end() ? -1 : found->second;
}

std::string labelAsText(std::string_view name) {
    std::string text;
    UChar32 before = 0;
    for (std::size_t offset = 0; offset < name.size();) {
        const std::size_t start = offset;
        const auto character = static_cast<UChar32>(nextCodePoint(name, offset));
        const bool isSeparator = u_ispunct(character) != 0 && character != '\'';
        if (isSeparator || (u_isupper(character) != 0 && u_islower(before) != 0)) text += ' ';
        if (!isSeparator) text += Span{start, offset}.of(name);
        before = character;
    }
    return normalise(text);
}

}  // namespace tailscope
