#include "core/learn/parser/decoder.h"

#include <cmath>

namespace tailscope {
namespace {

/// Arranges the candidates' scores in a row per decision, padded with minus infinity.
Tensor scatterScores(const Tensor& scores, const Decisions& decisions) {
    const Tensor places =
        tensorOf(decisions.owners) * decisions.widest + tensorOf(decisions.columns);
    return at::full({decisions.size() * decisions.widest}, -INFINITY)
        .index_copy(0, places, scores)
        .view({decisions.size(), decisions.widest});
}

Tensor markedKeys(const Tensor& keys, const Tensor& marks, const Decisions& decisions) {
    return keys.index_select(0, tensorOf(decisions.keys)) +
           marks.index_select(0, tensorOf(decisions.marks));
}

}  // namespace

PointerGenerator::PointerGenerator(Parameters& parameters, const std::string& name,
                                   const ParserConfig& config, std::int64_t symbols)
    : generate_(parameters, name + ".generate", config.width, symbols),
      query_(parameters, name + ".query", config.width, config.pointerWidth),
      marks_(
          addEmbeddings(parameters, name + ".marks", Steps::marksPerDecision, config.pointerWidth)),
      score_(addEmbeddings(parameters, name + ".score", 1, config.pointerWidth,
                           2 / std::sqrt(static_cast<double>(config.pointerWidth)))) {}

Tensor PointerGenerator::operator()(const Tensor& states, const Tensor& keys,
                                    const Decisions& decisions, const Pass& pass) const {
    if (decisions.size() == 0) return {};
    const Tensor deciding = states.index_select(0, tensorOf(decisions.steps));
    const Tensor generated = generate_(deciding, pass);
    if (decisions.owners.empty()) return generated.log_softmax(1);
    const Tensor hidden = query_(deciding, pass).index_select(0, tensorOf(decisions.owners)) +
                          markedKeys(keys, marks_, decisions);
    return at::cat({generated, scatterScores((hidden.tanh() * score_).sum(1), decisions)}, 1)
        .log_softmax(1);
}

BiaffineHead::BiaffineHead(Parameters& parameters, const ParserConfig& config)
    : query_(parameters, "heads.query", config.width, config.pointerWidth),
      bilinear_(parameters, "heads.bilinear", config.pointerWidth, config.pointerWidth),
      marks_(
          addEmbeddings(parameters, "heads.marks", Steps::marksPerDecision, config.pointerWidth)) {}

Tensor BiaffineHead::operator()(const Tensor& states, const Tensor& keys,
                                const Decisions& decisions, const Pass& pass) const {
    if (decisions.size() == 0) return {};
    const Tensor deciding = states.index_select(0, tensorOf(decisions.steps));
    const Tensor queries =
        bilinear_(query_(deciding, pass).relu(), pass).index_select(0, tensorOf(decisions.owners));
    return scatterScores((queries * markedKeys(keys, marks_, decisions).relu()).sum(1), decisions)
        .log_softmax(1);
}

Decoder::Decoder(Parameters& parameters, const ParserConfig& config,
                 const parsing::Grammar& grammar)
    : dropout_(config.dropout),
      cues_(addEmbeddings(parameters, "cues", Steps::cueCount(grammar), config.width, 0.2)),
      read_(parameters, "read", config.width, config.width, 0.5),
      blocks_(Blocks::decoder(parameters, config)),
      sourceKeys_(parameters, "words.keys", config.width, config.pointerWidth),
      nodes_(parameters, "nodes", config, grammar.copied()),
      words_(parameters, "words", config, grammar.size() - grammar.copied()) {
    if (!config.isGraph()) return;
    heads_.emplace(parameters, config);
    headKeys_ = Dense(parameters, "heads.keys", config.width, config.pointerWidth);
    nodeKeys_ = Dense(parameters, "nodes.keys", config.width, config.pointerWidth);
}

DecoderState Decoder::start(const Tensor& sources, const Pass& pass) const {
    return {sources, sourceKeys_(sources, pass), blocks_.start(sources, pass)};
}

DecoderOutput Decoder::operator()(const Steps& steps, const Grouping& grouping, DecoderState& state,
                                  const Pass& pass) const {
    const Tensor cues = cues_.index_select(0, tensorOf(steps.cues))
                            .view({-1, Steps::featuresPerStep, cues_.size(1)})
                            .sum(1);
    const Tensor read = at::zeros(cues.sizes())
                            .index_add(0, tensorOf(steps.readers),
                                       state.sources.index_select(0, tensorOf(steps.readRows)) *
                                           tensorOf(steps.readWeights).unsqueeze(1));
    const Tensor inputs = dropout(cues + read_(read, pass), dropout_, pass.random);
    const Tensor states =
        dropout(blocks_(inputs, grouping, state.blocks, pass), dropout_, pass.random);

    const auto keysOf = [&](const Dense& layer, History& history) {
        Tensor keys = layer(states, pass);
        if (grouping.past.empty()) return keys;
        history.append(keys);
        return history.rows();
    };
    return {
        heads_ ? (*heads_)(states, keysOf(headKeys_, state.headKeys), steps.heads, pass) : Tensor(),
        nodes_(states, heads_ ? keysOf(nodeKeys_, state.nodeKeys) : Tensor(), steps.nodes, pass),
        words_(states, state.sourceKeys, steps.words, pass)};
}

}  // namespace tailscope
