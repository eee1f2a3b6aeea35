#pragma once

// Divides many examples into overlapping blocks of a fixed size, so that the cost of the few-shot
// learner is linear in their number. A block holds a few similar intents, and the examples of other
// intents that are nearest to them. A text goes to the block of its nearest intent.

#include "core/learn/few_shot/text_features.h"

namespace tailscope {

/// Sends each text to a block.
struct Router {
    TextFeatures centroids;   ///< One for each intent, or for each part of a very large one.
    Indices blockOfCentroid;  ///< Empty if there is only one block.

    [[nodiscard]] Indices route(const TextFeatures& texts, const Task& task) const;
};

struct Partition {
    Router router;
    std::vector<Indices> blocks;  ///< Each is sorted.
    Indices blockOfExample;       ///< Where the router sends it. That block may lack it.
};

Partition partitionExamples(const TextFeatures& examples, const Indices& labels, const Task& task);

}  // namespace tailscope
