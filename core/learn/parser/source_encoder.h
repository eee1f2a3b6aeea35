#pragma once

#include "core/learn/parser/blocks.h"
#include "core/learn/parser/lexicon.h"

namespace tailscope {

using ParserInputs = std::vector<const ParserInput*>;

/// A row for each word of a batch's sources, concatenated.
struct EncodedSources {
    Tensor rows;
    std::vector<std::int64_t> starts;  ///< Each source's first row, and then the end.
};

/// Encodes each word from its embedding, a character CNN and an optional pretrained encoder.
class SourceEncoder {
public:
    /// The lexicon must outlive this.
    SourceEncoder(Parameters& parameters, const ParserConfig& config, const Lexicon& lexicon);

    EncodedSources operator()(const ParserInputs& inputs, const Pass& pass) const;

private:
    [[nodiscard]] Tensor wordFeatures(const ParserInputs& inputs, Random* random) const;
    [[nodiscard]] Tensor spellingFeatures(const ParserInputs& inputs, const Pass& pass) const;
    [[nodiscard]] Tensor pretrainedFeatures(const ParserInputs& inputs, Random* random) const;
    [[nodiscard]] Tensor placeFeatures(const ParserInputs& inputs) const;

    ParserConfig config_;
    const Lexicon* lexicon_;
    Tensor words_;
    Tensor letters_;
    Dense filters_;
    std::unique_ptr<Encoder> pretrained_;
    Dense narrow_;
    Tensor places_;
    Blocks blocks_;
};

}  // namespace tailscope
