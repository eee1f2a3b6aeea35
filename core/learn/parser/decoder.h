#pragma once

#include <optional>

#include "core/learn/parser/source_encoder.h"
#include "core/learn/parser/steps.h"

namespace tailscope {

/// Log probabilities, with a row per decision; undefined for a kind with no decisions.
struct DecoderOutput {
    Tensor heads;
    /// The symbols before `Grammar::copied`, and then the earlier nodes.
    Tensor nodes;
    /// The end of the literal, the symbols after `Grammar::copied`, and then the source's words.
    Tensor words;
};

/// What a decoder caches during one batch.
struct DecoderState {
    Tensor sources;     ///< The encoded words, as input to a step.
    Tensor sourceKeys;  ///< Their keys for the copy attention.
    std::vector<BlockState> blocks;
    History headKeys;
    History nodeKeys;
};

/// One softmax over what can be generated and what can be copied.
class PointerGenerator {
public:
    PointerGenerator(Parameters& parameters, const std::string& name, const ParserConfig& config,
                     std::int64_t symbols);

    Tensor operator()(const Tensor& states, const Tensor& keys, const Decisions& decisions,
                      const Pass& pass) const;

private:
    Dense generate_;
    Dense query_;
    Tensor marks_;
    Tensor score_;
};

/// Biaffine attention from a step to its possible heads (Dozat and Manning 2017).
class BiaffineHead {
public:
    BiaffineHead(Parameters& parameters, const ParserConfig& config);

    Tensor operator()(const Tensor& states, const Tensor& keys, const Decisions& decisions,
                      const Pass& pass) const;

private:
    Dense query_;
    Dense bilinear_;
    Tensor marks_;
};

class Decoder {
public:
    Decoder(Parameters& parameters, const ParserConfig& config, const parsing::Grammar& grammar);

    [[nodiscard]] DecoderState start(const Tensor& sources, const Pass& pass) const;

    /// Whole programs in training, and one step of each hypothesis in a search.
    DecoderOutput operator()(const Steps& steps, const Grouping& grouping, DecoderState& state,
                             const Pass& pass) const;

private:
    double dropout_;
    Tensor cues_;
    Dense read_;
    Blocks blocks_;
    Dense sourceKeys_;
    PointerGenerator nodes_;
    PointerGenerator words_;

    /// Only for the graph parser.
    std::optional<BiaffineHead> heads_;
    Dense headKeys_;
    Dense nodeKeys_;
};

}  // namespace tailscope
