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

/// Averages the probabilities of several heads, and returns the log.
Logits meanOfProbabilities(const std::vector<Logits>& all);

/// Per row: the intent's cross-entropy plus the tag sequence's negative log-likelihood.
Tensor jointLosses(const Logits& logits, const Batch& batch, const Packing& packing);

}  // namespace tailscope
