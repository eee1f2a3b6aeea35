#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/findings/text_index.h"
#include "core/analysis/review/queues.h"
#include "core/base/task.h"

namespace tailscope {

/// The effect on one intent of removing training rows.
struct RemovalEffect {
    std::string intent;
    std::int64_t rows = 0;  ///< Its training rows, and how many of them would be removed.
    std::int64_t removed = 0;
    std::int64_t fixed = 0;   ///< Its training rows whose out-of-fold prediction turns right.
    std::int64_t broken = 0;  ///< Those whose prediction turns wrong.
};

/// The few-shot learner's predictions for every row, each from a model that lacks the row and its
/// copies. It learns only from the training rows, if there are any, so that fixing those rows leaks
/// nothing from the test set. The object is immutable.
class OutOfFoldPredictions {
public:
    /// It may download the encoder.
    explicit OutOfFoldPredictions(DatasetPtr dataset, const Task& task = {},
                                  std::string encoder = "tiny");

    [[nodiscard]] const DatasetPtr& dataset() const { return dataset_; }

    /// The encoder's name; `tiny` if only n-grams are used.
    [[nodiscard]] const std::string& encoder() const { return encoder_; }

    [[nodiscard]] OutOfFoldPrediction on(std::size_t row) const;

    /// The log odds of the likeliest other intent against the row's own.
    [[nodiscard]] double labelErrorScore(std::size_t row) const;

    /// For every row, the log odds of the symbol against the row's own intent. For a slot type or a
    /// function, the log odds that the text has it, from a binary model that this call trains.
    [[nodiscard]] std::vector<double> logOddsOf(const Symbol& symbol, const Task& task = {}) const;

    /// The training rows with the symbol that are most similar to `row`, excluding its duplicates.
    [[nodiscard]] std::vector<Neighbour> similar(std::size_t row, const Symbol& symbol,
                                                 std::size_t most = 3) const;

    /// Retrains without these rows. Lists the intents that lose rows or change, most broken first.
    /// For data without intents, use `functionsLost`.
    [[nodiscard]] std::vector<RemovalEffect> effectOfRemoving(const Rows& rows,
                                                              const Task& task = {}) const;

private:
    struct State;

    DatasetPtr dataset_;
    std::string encoder_;
    std::shared_ptr<const State> state_;
};

}  // namespace tailscope
