#include "core/analysis/review/out_of_fold.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <unordered_set>

#include "core/analysis/review/linear_classifier.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::size_t folds = 5;
constexpr std::size_t maxWeights = 40'000'000;

Hashes gramsOf(const Example& row) {
    return sentenceGrams(row.text, splitTokens(row.text));
}

Rows trainingRowsOf(const Dataset& dataset) {
    Rows trainingRows;
    for (const Split split : allSplits) {
        for (const std::size_t row : dataset.rowsOf(split)) {
            if (dataset.examples[row].isLabelled()) trainingRows.push_back(row);
        }
        if (split == Split::Train && !trainingRows.empty()) break;
    }
    if (trainingRows.empty()) {
        throw InputError(fmt::format("{} has no labelled rows to review.", dataset.ref.name));
    }
    return trainingRows;
}

}  // namespace

OutOfFoldPredictions::OutOfFoldPredictions(DatasetPtr dataset, const Task& task,
                                           const SentenceEmbeddings& embeddings)
    : dataset_(std::move(dataset)),
      intents_(dataset_->intents()),
      trainingRows_(trainingRowsOf(*dataset_)),
      encoder_(embeddings.encoder) {
    const std::vector<Example>& rows = dataset_->examples;
    task.advance("Reading the rows", 0);
    FeatureIndex::Builder builder;
    for (const std::size_t row : trainingRows_) {
        task.throwIfStopped();
        builder.add(gramsOf(rows[row]));
    }
    // A feature that occurs in only one row cannot help to predict another.
    const FeatureIndex index =
        builder.finish(2, maxWeights / std::max<std::size_t>(2, intents_.size()));
    RowFeatures grams{index.entries().size()};
    for (const Example& row : rows) {
        task.throwIfStopped();
        grams.textOfRow.push_back(grams.ofText.size());
        grams.ofText.push_back(index.weigh(gramsOf(row)));
        textHashes_.push_back(stableHash(wordingOf(row.text)));
    }
    views_.push_back(std::move(grams));
    if (embeddings.width > 0) views_.push_back(featuresOf(embeddings));
    scores_ = intentScores(trainingRows_, task.part(0.2, 1));
}

std::vector<float> OutOfFoldPredictions::intentScores(Rows trainingRows, const Task& task) const {
    if (intents_.empty()) return {};
    const std::vector<Example>& rows = dataset_->examples;
    std::erase_if(trainingRows, [&rows](std::size_t row) { return rows[row].intent.empty(); });
    return crossValidate(
        trainingRows, intents_.size(), [&](std::size_t row) { return numberOf(rows[row].intent); },
        task);
}

std::vector<float> OutOfFoldPredictions::crossValidate(const Rows& trainingRows, std::size_t labels,
                                                       const LabelOf& labelOf,
                                                       const Task& task) const {
    const std::size_t rows = dataset_->examples.size();
    std::vector<float> scores(rows * labels);
    const float viewWeight = 1 / static_cast<float>(views_.size());
    const std::size_t models = folds * views_.size();
    for (std::size_t at = 0; at < models; ++at) {
        const RowFeatures& view = views_[at / folds];
        const auto isHeldOut = [&](std::size_t row) {
            return textHashes_[row] % folds == at % folds;
        };
        std::vector<LinearClassifier::TrainingExample> others;
        for (const std::size_t row : trainingRows) {
            if (!isHeldOut(row)) others.push_back({view.of(row), labelOf(row)});
        }
        const double step = 1 / static_cast<double>(models);
        const double done = static_cast<double>(at) * step;
        const LinearClassifier model(view.count, labels, std::move(others),
                                     task.part(done, done + step));
        for (std::size_t row = 0; row < rows; ++row) {
            if (!isHeldOut(row)) continue;
            const std::vector<float> own = model.logProbabilities(view.of(row));
            for (std::size_t label = 0; label < labels; ++label)
                scores[row * labels + label] += viewWeight * own[label];
        }
    }
    for (std::size_t row = 0; views_.size() > 1 && row < rows; ++row)
        normaliseScores(std::span(scores).subspan(row * labels, labels));
    return scores;
}

std::size_t OutOfFoldPredictions::numberOf(const std::string& intent) const {
    return std::ranges::lower_bound(intents_, intent) - intents_.begin();
}

std::span<const float> OutOfFoldPredictions::scoresOf(const std::vector<float>& all,
                                                      std::size_t row) const {
    return std::span(all).subspan(row * intents_.size(), intents_.size());
}

std::size_t OutOfFoldPredictions::likeliest(const std::vector<float>& all, std::size_t row) const {
    const std::span<const float> scores = scoresOf(all, row);
    return std::ranges::max_element(scores) - scores.begin();
}

double OutOfFoldPredictions::ownScore(std::size_t row) const {
    const std::string& intent = dataset_->examples[row].intent;
    return intent.empty() ? -INFINITY : scoresOf(scores_, row)[numberOf(intent)];
}

OutOfFoldPrediction OutOfFoldPredictions::on(std::size_t row) const {
    if (intents_.empty()) return {};
    const std::size_t best = likeliest(scores_, row);
    return {intents_[best], std::exp(scoresOf(scores_, row)[best]), std::exp(ownScore(row))};
}

double OutOfFoldPredictions::labelErrorScore(std::size_t row) const {
    if (dataset_->examples[row].intent.empty()) return 0;
    double other = -INFINITY;
    for (std::size_t label = 0; label < intents_.size(); ++label) {
        if (intents_[label] != dataset_->examples[row].intent)
            other = std::max<double>(other, scoresOf(scores_, row)[label]);
    }
    return other - ownScore(row);
}

std::vector<double> OutOfFoldPredictions::logOddsOf(const Symbol& symbol, const Task& task) const {
    std::vector<double> logOdds(dataset_->examples.size());
    if (symbol.kind == LabelKind::Intent) {
        const std::size_t label = numberOf(findSymbol(*dataset_, symbol.name).name);
        for (std::size_t row = 0; row < logOdds.size(); ++row)
            logOdds[row] = scoresOf(scores_, row)[label] - ownScore(row);
        return logOdds;
    }
    // Computed once and not in every fold, since finding a function needs a parse.
    std::vector<bool> hasIt(logOdds.size());
    for (const std::size_t row : trainingRows_) {
        task.throwIfStopped();
        hasIt[row] = symbol.isIn(dataset_->examples[row]);
    }
    const std::vector<float> scores = crossValidate(
        trainingRows_, 2, [&hasIt](std::size_t row) { return hasIt[row] ? 1 : 0; }, task);
    for (std::size_t row = 0; row < logOdds.size(); ++row)
        logOdds[row] = scores[2 * row + 1] - scores[2 * row];
    return logOdds;
}

std::vector<Neighbour> OutOfFoldPredictions::similar(std::size_t row, const Symbol& symbol,
                                                     std::size_t most) const {
    std::vector<Neighbour> candidates;
    candidates.reserve(trainingRows_.size());
    for (const std::size_t other : trainingRows_) {
        // Finding a function needs a parse, so that check is deferred to the nearest candidates.
        if (symbol.kind != LabelKind::Function && !symbol.isIn(dataset_->examples[other])) continue;
        candidates.push_back({other});
    }
    for (const RowFeatures& view : views_) {
        std::vector<float> query(view.count);
        for (const Feature feature : view.of(row)) query[feature.row] = feature.weight;
        for (Neighbour& other : candidates) {
            double cosine = 0;
            for (const Feature feature : view.of(other.row))
                cosine += query[feature.row] * feature.weight;
            other.similarity += cosine / static_cast<double>(views_.size());
        }
    }
    std::ranges::stable_sort(candidates, std::greater(), &Neighbour::similarity);

    std::unordered_set<std::uint64_t> seen{textHashes_[row]};
    std::vector<Neighbour> neighbours;
    for (const Neighbour& each : candidates) {
        if (neighbours.size() == most) break;
        if (seen.contains(textHashes_[each.row]) || !symbol.isIn(dataset_->examples[each.row]))
            continue;
        seen.insert(textHashes_[each.row]);
        neighbours.push_back(each);
    }
    return neighbours;
}

std::vector<RemovalEffect> OutOfFoldPredictions::effectOfRemoving(const Rows& rows,
                                                                  const Task& task) const {
    const std::unordered_set<std::size_t> removed(rows.begin(), rows.end());
    Rows staying = trainingRows_;
    std::erase_if(staying, [&removed](std::size_t row) { return removed.contains(row); });
    const std::vector<float> after = intentScores(std::move(staying), task);

    // The removed rows are still evaluated, since users will keep saying such things.
    auto effects =
        transformed(intents_, [](const std::string& intent) { return RemovalEffect{intent}; });
    for (const std::size_t row : trainingRows_) {
        const std::string& intent = dataset_->examples[row].intent;
        if (intent.empty()) continue;
        const std::size_t label = numberOf(intent);
        const bool wasRight = likeliest(scores_, row) == label;
        const bool isRight = likeliest(after, row) == label;
        RemovalEffect& effect = effects[label];
        ++effect.rows;
        effect.removed += removed.contains(row) ? 1 : 0;
        if (wasRight != isRight) ++(isRight ? effect.fixed : effect.broken);
    }
    std::erase_if(effects, [](const RemovalEffect& each) {
        return each.removed + each.fixed + each.broken == 0;
    });
    std::ranges::stable_sort(effects, {}, [](const RemovalEffect& each) {
        return std::pair(each.fixed - each.broken, -each.removed);
    });
    return effects;
}

}  // namespace tailscope
