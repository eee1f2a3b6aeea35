#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/learn/nlu/input.h"

namespace tailscope {

/// The slot values of the training rows, and the types that they had. A network that sees three
/// words at a time cannot learn a long name by heart; this tells it where one stands.
class SlotLexicon {
public:
    explicit SlotLexicon(const std::vector<Sentence>& training);

    /// To and from plain numbers, for saving.
    explicit SlotLexicon(std::span<const std::int64_t> numbers);
    [[nodiscard]] std::vector<std::int64_t> numbers() const;

    /// For each token, a feature for each known value that covers it. A training row's own values
    /// do not count, or the network would trust the lexicon more than it can on new text.
    [[nodiscard]] std::vector<Hashes> match(const Sentence& sentence) const;

private:
    struct Use {
        int type = 0;
        int utterances = 0;
    };

    std::unordered_map<std::uint64_t, std::vector<Use>> uses_;
};

}  // namespace tailscope
