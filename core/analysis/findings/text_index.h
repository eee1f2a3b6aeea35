#pragma once

#include <unordered_map>

#include "core/base/task.h"
#include "core/data/dataset.h"

namespace tailscope {

struct Neighbour {
    std::size_t row = 0;
    double similarity = 0;  ///< A cosine, of n-grams or of embeddings.
};

/// Tells how near a data set's rows are to each other. It never reads a label or a prediction.
class TextIndex {
public:
    virtual ~TextIndex() = default;

    /// For each of `rows`, up to `most` labelled training rows of different wordings, nearest
    /// first. A training row is not given its own wording.
    [[nodiscard]] virtual std::vector<std::vector<Neighbour>> nearestTraining(
        const Rows& rows, std::size_t most, const Task& task) const = 0;

    /// Groups of similar rows, at most `count` of them. Empty if the index has no embeddings.
    [[nodiscard]] virtual std::vector<Rows> clusters(const Rows& /*rows*/, std::size_t /*count*/,
                                                     const Task& /*task*/) const {
        return {};
    }
};

/// One labelled training row for each wording.
struct TrainingWordings {
    Rows rows;
    std::unordered_map<std::string, std::size_t> placeOf;

    explicit TrainingWordings(const Dataset& dataset);

    /// The position in `rows` that may not be a neighbour of this row; past the end if there is
    /// none.
    [[nodiscard]] std::size_t ownPlace(const Example& row) const;
};

/// By TF-IDF n-grams. The data set must outlive it.
std::unique_ptr<TextIndex> makeGramIndex(const Dataset& dataset, const Task& task);

}  // namespace tailscope
