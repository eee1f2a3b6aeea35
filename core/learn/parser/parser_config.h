#pragma once

#include <cstdint>

#include "core/base/json.h"
#include "core/learn/parser/grammar/grammar.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// The size and kind of a parser's network.
struct ParserConfig {
    parsing::Notation notation = parsing::Notation::Graph;
    std::int64_t width = 0;
    std::int64_t encoderLayers = 0;
    std::int64_t decoderLayers = 0;
    std::int64_t heads = 0;
    std::int64_t innerWidth = 0;  ///< Of a transformer's feed-forward layers.
    std::int64_t wordWidth = 0;
    std::int64_t spellingWidth = 0;  ///< The filters of the character CNN; there may be none.
    std::int64_t pointerWidth = 0;   ///< Of the attention that copies, and of the biaffine layer.
    double dropout = 0;
    double inputDropout = 0;

    /// The graph parser is a transformer, and the other parser is made of LSTMs.
    [[nodiscard]] bool isGraph() const { return notation == parsing::Notation::Graph; }

    /// The number of weights multiplied per source word, and per decoder step.
    [[nodiscard]] std::int64_t weightsPerWord(std::int64_t pretrainedWidth) const;
    [[nodiscard]] std::int64_t weightsPerStep() const;

    /// The paper's sizes under a paper preset, and otherwise sizes that suit a laptop.
    static ParserConfig of(const RunSpec& spec);

    static ParserConfig fromJson(const Json& json);
    [[nodiscard]] Json toJson() const;
};

}  // namespace tailscope
