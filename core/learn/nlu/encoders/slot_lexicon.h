#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/learn/nlu/input.h"

namespace tailscope {

/// A gazetteer of the training rows' slot values and their types. A network with a three-word
/// window cannot memorise a long name; the gazetteer marks where one occurs.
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
