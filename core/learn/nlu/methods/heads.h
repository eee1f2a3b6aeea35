#pragma once

#include "core/learn/nlu/methods/method.h"

namespace tailscope {

/// One linear layer for the intent, and one for the tags.
class Heads {
public:
    Heads(const MethodContext& context, const Encoder& encoder, const std::string& name = "heads");

    Logits operator()(const Encoding& encoding) const;

private:
    Linear intents_;
    Linear tags_;
};

/// The logarithm of the mean of their probabilities.
Logits meanOfProbabilities(const std::vector<Logits>& all);

/// For each row, the intent's cross-entropy plus minus the log probability of its tag sequence.
Tensor jointLosses(const Logits& logits, const Batch& batch, const Packing& packing);

}  // namespace tailscope
