#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/review/row_features.h"
#include "core/base/task.h"

namespace tailscope {

/// The prediction for a row by a model that was not trained on it, or on a duplicate of it.
struct OutOfFoldPrediction {
    std::string intent;  ///< The top intent; empty if the data has no intents.
    double confidence = 0;
    double ownConfidence = 0;  ///< The probability of the row's gold intent.
};

struct Neighbour {
    std::size_t row = 0;
    double similarity = 0;  ///< N-gram cosine, averaged with the embeddings' cosine if given.
};

/// The effect on one intent of removing training rows.
struct RemovalEffect {
    std::string intent;
    std::int64_t rows = 0;  ///< Its training rows, and how many of them would be removed.
    std::int64_t removed = 0;
    std::int64_t fixed = 0;   ///< Its training rows whose out-of-fold prediction turns right.
    std::int64_t broken = 0;  ///< Those whose prediction turns wrong.
};

/// Out-of-fold predictions for every row, from linear models over TF-IDF n-grams and, if given,
/// over sentence embeddings. The models use only the training rows, if there are any, so that
/// fixing those rows leaks nothing from the test set. Construction takes a few seconds for 20,000
/// rows. The object is immutable.
class OutOfFoldPredictions {
public:
    explicit OutOfFoldPredictions(DatasetPtr dataset, const Task& task = {},
                                  const SentenceEmbeddings& embeddings = {});

    [[nodiscard]] const DatasetPtr& dataset() const { return dataset_; }

    /// The encoder's name; `tiny` if only n-grams are used.
    [[nodiscard]] const std::string& encoder() const { return encoder_; }

    [[nodiscard]] OutOfFoldPrediction on(std::size_t row) const;

    /// The log odds of the likeliest other intent against the row's own.
    [[nodiscard]] double labelErrorScore(std::size_t row) const;

    /// For every row, the log odds of the symbol against the row's own intent. For a slot type or a
    /// function, the log odds that the text has it, from binary models that this call trains.
    [[nodiscard]] std::vector<double> logOddsOf(const Symbol& symbol, const Task& task = {}) const;

    /// The training rows with the symbol that are most similar to `row`, excluding its duplicates.
    [[nodiscard]] std::vector<Neighbour> similar(std::size_t row, const Symbol& symbol,
                                                 std::size_t most = 3) const;

    /// Retrains without these rows. Lists the intents that lose rows or change, most broken first.
    /// For data without intents, use `functionsLost`.
    [[nodiscard]] std::vector<RemovalEffect> effectOfRemoving(const Rows& rows,
                                                              const Task& task = {}) const;

private:
    using LabelOf = std::function<std::size_t(std::size_t row)>;

    /// Log probabilities by row, then label, from models that learn from `trainingRows`.
    [[nodiscard]] std::vector<float> crossValidate(const Rows& trainingRows, std::size_t labels,
                                                   const LabelOf& labelOf, const Task& task) const;
    /// `crossValidate` for intents, trained on those of `trainingRows` that have an intent.
    [[nodiscard]] std::vector<float> intentScores(Rows trainingRows, const Task& task) const;
    [[nodiscard]] std::size_t numberOf(const std::string& intent) const;
    [[nodiscard]] std::span<const float> scoresOf(const std::vector<float>& all,
                                                  std::size_t row) const;
    [[nodiscard]] std::size_t likeliest(const std::vector<float>& all, std::size_t row) const;
    [[nodiscard]] double ownScore(std::size_t row) const;

    DatasetPtr dataset_;
    std::vector<std::string> intents_;
    Rows trainingRows_;
    std::string encoder_;
    std::vector<RowFeatures> views_;  ///< Feature sets, whose models are weighted equally.
    std::vector<std::uint64_t> textHashes_;
    std::vector<float> scores_;
};

}  // namespace tailscope
