#include "core/learn/parser/decoder.h"

#include <cmath>

namespace tailscope {
namespace {

/// A row for each question, with minus infinity in the columns that have no candidate.
Tensor spread(const Tensor& scores, const Questions& questions) {
    const Tensor places =
        tensorOf(questions.owners) * questions.widest + tensorOf(questions.columns);
    return at::full({questions.size() * questions.widest}, -INFINITY)
        .index_copy(0, places, scores)
        .view({questions.size(), questions.widest});
}

Tensor markedKeys(const Tensor& keys, const Tensor& marks, const Questions& questions) {
    return keys.index_select(0, tensorOf(questions.keys)) +
           marks.index_select(0, tensorOf(questions.marks));
}

}  // namespace

Chooser::Chooser(Parameters& parameters, const std::string& name, const ParserShape& shape,
                 std::int64_t symbols)
    : generate_(parameters, name + ".generate", shape.width, symbols),
      query_(parameters, name + ".query", shape.width, shape.pointerWidth),
      marks_(
          addEmbeddings(parameters, name + ".marks", Steps::marksOfAQuestion, shape.pointerWidth)),
      score_(addEmbeddings(parameters, name + ".score", 1, shape.pointerWidth,
                           2 / std::sqrt(static_cast<double>(shape.pointerWidth)))) {}

Tensor Chooser::operator()(const Tensor& states, const Tensor& keys, const Questions& questions,
                           const Pass& pass) const {
    if (questions.size() == 0) return {};
    const Tensor asking = states.index_select(0, tensorOf(questions.steps));
    const Tensor generated = generate_(asking, pass);
    if (questions.owners.empty()) return generated.log_softmax(1);
    const Tensor hidden = query_(asking, pass).index_select(0, tensorOf(questions.owners)) +
                          markedKeys(keys, marks_, questions);
    return at::cat({generated, spread((hidden.tanh() * score_).sum(1), questions)}, 1)
        .log_softmax(1);
}

HeadChooser::HeadChooser(Parameters& parameters, const ParserShape& shape)
    : query_(parameters, "heads.query", shape.width, shape.pointerWidth),
      bilinear_(parameters, "heads.bilinear", shape.pointerWidth, shape.pointerWidth),
      marks_(
          addEmbeddings(parameters, "heads.marks", Steps::marksOfAQuestion, shape.pointerWidth)) {}

Tensor HeadChooser::operator()(const Tensor& states, const Tensor& keys, const Questions& questions,
                               const Pass& pass) const {
    if (questions.size() == 0) return {};
    const Tensor asking = states.index_select(0, tensorOf(questions.steps));
    const Tensor queries =
        bilinear_(query_(asking, pass).relu(), pass).index_select(0, tensorOf(questions.owners));
    return spread((queries * markedKeys(keys, marks_, questions).relu()).sum(1), questions)
        .log_softmax(1);
}

Decoder::Decoder(Parameters& parameters, const ParserShape& shape, const parsing::Grammar& grammar)
    : dropout_(shape.dropout),
      cues_(addEmbeddings(parameters, "cues", Steps::cueCount(grammar), shape.width, 0.2)),
      read_(parameters, "read", shape.width, shape.width, 0.5),
      blocks_(Blocks::decoder(parameters, shape)),
      sourceKeys_(parameters, "words.keys", shape.width, shape.pointerWidth),
      nodes_(parameters, "nodes", shape, grammar.copied()),
      words_(parameters, "words", shape, grammar.size() - grammar.copied()) {
    if (!shape.isGraph()) return;
    heads_.emplace(parameters, shape);
    headKeys_ = Dense(parameters, "heads.keys", shape.width, shape.pointerWidth);
    nodeKeys_ = Dense(parameters, "nodes.keys", shape.width, shape.pointerWidth);
}

DecoderState Decoder::start(const Tensor& sources, const Pass& pass) const {
    return {sources, sourceKeys_(sources, pass), blocks_.start(sources, pass)};
}

Answers Decoder::operator()(const Steps& steps, const Grouping& grouping, DecoderState& state,
                            const Pass& pass) const {
    const Tensor cues = cues_.index_select(0, tensorOf(steps.cues))
                            .view({-1, Steps::cuesOfAStep, cues_.size(1)})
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
