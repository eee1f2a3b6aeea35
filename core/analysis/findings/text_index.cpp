#include "core/analysis/findings/text_index.h"

#include "core/text/ngrams.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

/// An inverted index. A search reads its rarest n-grams first, and stops at a fixed budget, so that
/// the cost is linear in the rows. On small data the budget is never reached.
class GramIndex : public TextIndex {
public:
    GramIndex(const Dataset& dataset, const Task& task)
        : dataset_(dataset), training_(dataset), index_({}, 0) {
        FeatureIndex::Builder builder;
        for (const std::size_t row : training_.rows) {
            task.throwIfStopped();
            builder.add(gramsOf(row));
        }
        index_ = builder.finish(1, std::numeric_limits<std::int32_t>::max());
        postings_.resize(index_.entries().size());
        for (std::int32_t place = 0; place < std::ssize(training_.rows); ++place) {
            task.throwIfStopped();
            for (const Feature gram : index_.weigh(gramsOf(training_.rows[place])))
                postings_[gram.row].push_back({place, gram.weight});
        }
    }

    [[nodiscard]] std::vector<std::vector<Neighbour>> nearestTraining(
        const Rows& rows, std::size_t most, const Task& task) const override {
        std::vector<std::vector<Neighbour>> all;
        std::vector<float> cosines(training_.rows.size());
        std::vector<Neighbour> found;
        for (const std::size_t row : rows) {
            task.throwIfStopped();
            found.clear();
            const double known = search(row, cosines, found);
            const std::size_t own = training_.ownPlace(dataset_.examples[row]);
            for (Neighbour& each : found)
                each.similarity = known * std::exchange(cosines[each.row], 0);
            std::erase_if(found, [own](const Neighbour& each) { return each.row == own; });
            std::vector<Neighbour>& best = all.emplace_back(std::min(most, found.size()));
            std::ranges::partial_sort_copy(found, best, std::greater(), &Neighbour::similarity,
                                           &Neighbour::similarity);
            for (Neighbour& each : best) each.row = training_.rows[each.row];
        }
        return all;
    }

private:
    /// Character n-grams are better with typos, and take ten times as long as words.
    [[nodiscard]] bool isSmall() const { return dataset_.examples.size() <= 8000; }

    [[nodiscard]] Hashes gramsOf(std::size_t row) const {
        const std::string& text = dataset_.examples[row].text;
        return isSmall() ? sentenceGrams(text, splitTokens(text))
                         : wordGrams(text, splitTokens(text));
    }

    /// Adds to `cosines`, and lists the places that it touches. Returns the factor that allows for
    /// the row's n-grams that training never saw.
    double search(std::size_t row, std::vector<float>& cosines,
                  std::vector<Neighbour>& found) const {
        const Hashes hashes = gramsOf(row);
        std::vector<Feature> grams = index_.weigh(hashes);
        std::ranges::sort(grams, std::greater(), &Feature::row);
        std::int64_t budget = isSmall() ? 100'000 : 3000;
        for (const Feature gram : grams) {
            const auto& postings = postings_[gram.row];
            for (const Feature other : std::span(postings).first(
                     std::clamp<std::int64_t>(budget, 0, std::ssize(postings)))) {
                if (cosines[other.row] == 0) found.push_back({static_cast<std::size_t>(other.row)});
                cosines[other.row] += gram.weight * other.weight;
            }
            budget -= std::ssize(postings);
        }
        return std::sqrt(static_cast<double>(grams.size()) / static_cast<double>(hashes.size()));
    }

    const Dataset& dataset_;
    TrainingWordings training_;
    FeatureIndex index_;
    std::vector<std::vector<Feature>>
        postings_;  ///< By n-gram, the places in `training_` that have it.
};

}  // namespace

TrainingWordings::TrainingWordings(const Dataset& dataset) {
    for (const std::size_t row : dataset.rowsOf(Split::Train)) {
        const Example& example = dataset.examples[row];
        if (example.isLabelled() &&
            placeOf.try_emplace(wordingOf(example.text), rows.size()).second)
            rows.push_back(row);
    }
}

std::size_t TrainingWordings::ownPlace(const Example& row) const {
    const auto found =
        row.split == Split::Train ? placeOf.find(wordingOf(row.text)) : placeOf.end();
    return found == placeOf.end() ? rows.size() : found->second;
}

std::unique_ptr<TextIndex> makeGramIndex(const Dataset& dataset, const Task& task) {
    return std::make_unique<GramIndex>(dataset, task);
}

}  // namespace tailscope
