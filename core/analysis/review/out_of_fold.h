#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/review/row_features.h"
#include "core/base/task.h"

namespace tailscope {

/// What a model that never saw a row, or a copy of it, makes of that row.
struct OutOfFoldPrediction {
    std::string intent;  ///< The likeliest; empty where the data has none.
    double confidence = 0;
    double ownConfidence = 0;  ///< In the intent that the row has.
};

struct Neighbour {
    std::size_t row = 0;
    double similarity = 0;  ///< The cosine of their n-grams, or its mean with their vectors'.
};

/// What taking training rows away would do to one intent.
struct RemovalEffect {
    std::string intent;
    std::int64_t rows = 0;  ///< Its training rows, and how many of those would go.
    std::int64_t removed = 0;
    std::int64_t fixed = 0;   ///< Its training rows whose out-of-fold answer would become right,
    std::int64_t broken = 0;  ///< and wrong.
};

/// Out-of-fold opinions on every row, from linear models over TF-IDF n-grams and, if they are
/// given, over an encoder's vectors. They learn from the training rows alone, if there are any, so
/// that mending those leaks nothing from the test set. Making one takes a few seconds for 20,000
/// rows. After that it is immutable.
class OutOfFoldPredictions {
public:
    explicit OutOfFoldPredictions(DatasetPtr dataset, const Task& task = {},
                                  const SentenceEmbeddings& embeddings = {});

    [[nodiscard]] const DatasetPtr& dataset() const { return dataset_; }

    /// `tiny` when they come from n-grams alone.
    [[nodiscard]] const std::string& encoder() const { return encoder_; }

    [[nodiscard]] OutOfFoldPrediction on(std::size_t row) const;

    /// The log odds of the likeliest other intent against the row's own.
    [[nodiscard]] double labelErrorScore(std::size_t row) const;

    /// For every row, the log odds of the symbol against the row's own intent. For a slot type
    /// or a function, the odds that the text has one, for which it trains further models.
    [[nodiscard]] std::vector<double> logOddsOf(const Symbol& symbol, const Task& task = {}) const;

    /// The training rows with the symbol that are most like this one, and not copies of it.
    [[nodiscard]] std::vector<Neighbour> similar(std::size_t row, const Symbol& symbol,
                                                 std::size_t most = 3) const;

    /// Trains again without these rows. Lists the intents that lose rows or change, most broken
    /// first. Data without intents has `functionsLost` instead.
    [[nodiscard]] std::vector<RemovalEffect> effectOfRemoving(const Rows& rows,
                                                              const Task& task = {}) const;

private:
    using LabelOf = std::function<std::size_t(std::size_t row)>;

    /// Log probabilities by row, then label, from models that learn from `trainingRows`.
    [[nodiscard]] std::vector<float> crossValidate(const Rows& trainingRows, std::size_t labels,
                                                   const LabelOf& labelOf, const Task& task) const;
    /// The same for the intents, from those of `trainingRows` that have one.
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
    std::vector<RowFeatures> views_;  ///< Each has models of its own, with an equal say.
    std::vector<std::uint64_t> textHashes_;
    std::vector<float> scores_;
};

}  // namespace tailscope
