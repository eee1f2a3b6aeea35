#include "core/learn/parser/parser_model.h"

#include <nlohmann/json.hpp>

#include "core/learn/parser/search.h"

namespace tailscope {
namespace {

using parsing::Grammar;

constexpr std::size_t sourcesAtOnce = 96;

EncoderSettings forParsing(EncoderSettings settings) {
    settings.withTokens = true;
    settings.isBare = true;
    return settings;
}

/// The gold answers to the decisions of one kind. A decision may have several.
class GoldAnswers {
public:
    void ask(std::int64_t example) { examples_.push_back(example); }

    void accept(std::int64_t column) {
        decisions_.push_back(std::ssize(examples_) - 1);
        columns_.push_back(column);
    }

    /// Adds each example's negative log-likelihood to `losses`, marginalising over its gold
    /// answers.
    [[nodiscard]] Tensor addLosses(const Tensor& losses, const Tensor& answers) const {
        if (examples_.empty()) return losses;
        const Tensor decisions = tensorOf(decisions_);
        const Tensor right =
            answers.flatten().index_select(0, decisions * answers.size(1) + tensorOf(columns_));
        const Tensor probabilities =
            at::full({answers.size(0)}, 1e-30).index_add(0, decisions, right.exp());
        return losses.index_add(0, tensorOf(examples_), -probabilities.log());
    }

private:
    std::vector<std::int64_t> examples_;
    std::vector<std::int64_t> decisions_;
    std::vector<std::int64_t> columns_;
};

/// The decoder steps that build a batch's gold trees, with the gold answer to each decision.
struct TeacherForcedBatch {
    Steps steps;
    Grouping grouping;
    GoldAnswers heads;
    GoldAnswers nodes;
    GoldAnswers words;

    void add(parsing::Derivation derivation, const parsing::Tree& tree, std::int64_t sourceRow) {
        const std::int64_t first = grouping.starts.back();
        std::vector<std::int64_t> history;
        while (!derivation.isDone()) {
            const std::optional<parsing::Move> move = derivation.towards(tree);
            if (!move) throw Error("A training program is not in the parser's own grammar.");
            history.push_back(first + std::ssize(history));
            steps.add(derivation, sourceRow, history);
            addGold(derivation, *move, std::ssize(grouping.toSources));
            derivation.apply(*move);
        }
        grouping.starts.push_back(first + std::ssize(history));
        grouping.toSources.push_back(
            {first, std::ssize(history), sourceRow, std::ssize(derivation.source().words)});
    }

    void addGold(const parsing::Derivation& derivation, const parsing::Move& move,
                 std::int64_t example) {
        const Grammar& grammar = derivation.grammar();
        const bool isGraph = grammar.notation() == parsing::Notation::Graph;
        const bool closes = move.symbol == Grammar::close;
        if (const std::vector<int>& open = derivation.open(); isGraph && !open.empty()) {
            steps.askHead();
            heads.ask(example);
            heads.accept(closes ? std::ssize(open)
                                : std::ranges::find(open, move.head) - open.begin());
            if (closes) return;
        }
        if (!derivation.isLiteral(move.head)) {
            steps.askNode();
            nodes.ask(example);
            nodes.accept(isGraph && move.target >= 0 ? grammar.copied() + move.target
                                                     : move.symbol);
            return;
        }
        steps.askWord();
        words.ask(example);
        if (move.symbol != grammar.copied())
            words.accept(closes ? 0 : move.symbol - grammar.copied());
        const std::vector<parsing::SourceWord>& source = derivation.source().words;
        for (std::int64_t at = 0; !move.word.empty() && at < std::ssize(source); ++at) {
            if (source[at].text == move.word) words.accept(grammar.size() - grammar.copied() + at);
        }
    }
};

}  // namespace

ParserModel::ParserModel(const RunSpec& spec, std::span<const parsing::TrainingExample> examples,
                         const Task& task)
    : config_(ParserConfig::of(spec)),
      settings_(forParsing(EncoderSettings::of(spec))),
      search_{.beam = spec.beam, .isConstrained = spec.constraints},
      grammar_(config_.notation, examples),
      lexicon_(examples, spec.vectors, settings_, task),
      parameters_(spec.seed) {}

ParserModel::ParserModel(const ModelFile& file)
    : config_(ParserConfig::fromJson(file.about().at("parser"))),
      settings_(forParsing(file.encoder())),
      search_{.beam = file.about().at("beam"), .isConstrained = file.about().at("constraints")},
      grammar_(file.about().at("grammar")),
      lexicon_(file.about().at("lexicon"), file.tensors(), settings_),
      parameters_(0) {
    file.tensors().readInto(parameters_.weights());
}

ModelContents ParserModel::contents() const {
    TensorFile file{parameters_.weights()};
    Json about{{"parser", config_.toJson()},
               {"beam", search_.beam},
               {"constraints", search_.isConstrained},
               {"grammar", grammar_.toJson()},
               {"lexicon", lexicon_.save(file)}};
    const Vocabulary* pretrained = lexicon_.pretrained();
    return {std::move(about), std::move(file), settings_,
            pretrained == nullptr ? "" : pretrained->pretrainedFolder()};
}

Tensor ParserModel::losses(const ParserInputs& inputs,
                           const std::vector<const parsing::Tree*>& trees, const Pass& pass) const {
    const EncodedSources sources = encoder_(inputs, pass);
    TeacherForcedBatch forced;
    for (std::size_t at = 0; at < inputs.size(); ++at)
        forced.add({grammar_, inputs[at]->source}, *trees[at], sources.starts[at]);
    DecoderState state = decoder_.start(sources.rows, pass);
    const DecoderOutput answers = decoder_(forced.steps, forced.grouping, state, pass);
    Tensor losses = forced.heads.addLosses(at::zeros({std::ssize(inputs)}), answers.heads);
    losses = forced.nodes.addLosses(losses, answers.nodes);
    return forced.words.addLosses(losses, answers.words);
}

std::vector<std::vector<Parse>> ParserModel::parse(std::span<const ParserInput> inputs,
                                                   const SearchSettings& settings,
                                                   const Task& task) const {
    const at::NoGradGuard noGradients;
    std::vector<std::vector<Parse>> parses;
    parses.reserve(inputs.size());
    while (parses.size() < inputs.size()) {
        task.advance("Parsing",
                     static_cast<double>(parses.size()) / static_cast<double>(inputs.size()));
        ParserInputs batch;
        for (const ParserInput& input :
             inputs.subspan(parses.size(), std::min(sourcesAtOnce, inputs.size() - parses.size())))
            batch.push_back(&input);
        std::ranges::move(
            beamSearch(decoder_, grammar_, batch, encoder_(batch, {}), settings, task),
            std::back_inserter(parses));
    }
    return parses;
}

}  // namespace tailscope
