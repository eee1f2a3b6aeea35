// A hypothesis holds no tensors, only its row numbers in the decoder's histories, so branching is
// cheap. Scores are log probabilities, which only fall: a hypothesis that is behind enough finished
// ones can be dropped.

#include "core/learn/parser/search.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/base/ranges.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

using parsing::Derivation;
using parsing::Grammar;
using parsing::Move;

/// The pruning margin behind the best hypothesis, in nats: for 1-best, and for n-best search.
constexpr double usualMargin = 6;
constexpr double wideMargin = 16;

struct Hypothesis {
    Derivation derivation;
    std::vector<std::int64_t> history;
    double score = 0;

    /// The indices of its current step's decisions, or -1.
    std::int64_t head = -1;
    std::int64_t node = -1;
    std::int64_t word = -1;
};

struct Extension {
    double score;
    const Hypothesis* from;
    Move move;
};

std::span<const float> answerRow(const Tensor& answers, std::int64_t decision) {
    return elementsOf<const float>(answers).subspan(decision * answers.size(1), answers.size(1));
}

/// The search for one source.
class Beam {
public:
    Beam(const Grammar& grammar, const parsing::Source& source, const SearchSettings& settings)
        : grammar_(&grammar),
          settings_(&settings),
          margin_(settings.wanted > 1 ? wideMargin : usualMargin),
          live_{{{grammar, source}}} {}

    /// Adds each live hypothesis's next step to the batch. `rows` counts the rows in the histories.
    void ask(Steps& steps, Grouping& grouping, std::int64_t sourceRow, std::int64_t& rows) {
        if (live_.empty()) return;
        grouping.toSources.push_back({std::ssize(grouping.starts) - 1, std::ssize(live_), sourceRow,
                                      std::ssize(live_[0].derivation.source().words)});
        for (auto& [derivation, history, score, head, node, word] : live_) {
            history.push_back(rows++);
            grouping.past.insert(grouping.past.end(), history.begin(), history.end());
            grouping.starts.push_back(std::ssize(grouping.past));
            steps.add(derivation, sourceRow, history);
            const bool inLiteral = derivation.isLiteral(derivation.innermost());
            head = isGraph() && !derivation.open().empty() ? steps.askHead() : -1;
            node = isGraph() || !inLiteral ? steps.askNode() : -1;
            word = inLiteral ? steps.askWord() : -1;
        }
    }

    void advance(const DecoderOutput& answers) {
        extensions_.clear();
        floor_ = cutoff();
        for (const Hypothesis& from : live_) extend(from, answers);
        std::ranges::stable_sort(extensions_, std::greater(), &Extension::score);
        std::vector<Hypothesis> next;
        for (const auto& [score, from, move] : extensions_) {
            if (std::ssize(next) == settings_->beam || score < std::max(floor_, cutoff())) break;
            Hypothesis child{from->derivation, from->history, score};
            child.derivation.apply(move);
            if (child.derivation.isDone() || std::ssize(child.history) == grammar_->longest()) {
                finish(child);
            } else {
                next.push_back(std::move(child));
            }
        }
        live_ = std::move(next);
    }

    [[nodiscard]] std::vector<Parse> parses() const {
        if (finished_.empty()) return {Parse{"()", 0}};
        return transformed(
            finished_, [](const Finished& each) { return Parse{each.text, std::exp(each.score)}; });
    }

private:
    struct Finished {
        std::string text;
        double score;
    };

    [[nodiscard]] bool isGraph() const { return grammar_->notation() == parsing::Notation::Graph; }

    /// What a hypothesis must score to be worth finishing.
    [[nodiscard]] double cutoff() const {
        if (finished_.empty()) return std::numeric_limits<double>::lowest();
        return std::ssize(finished_) == settings_->wanted ? finished_.back().score
                                                          : finished_.front().score - margin_;
    }

    void offer(const Hypothesis& from, const Move& move, double score) {
        if (score < floor_ || !from.derivation.admits(move) ||
            (settings_->isConstrained && !from.derivation.allows(move)))
            return;
        extensions_.push_back({score, &from, move});
        floor_ = std::max(floor_, score - margin_);
    }

    void extend(const Hypothesis& from, const DecoderOutput& answers) {
        if (from.head < 0) {
            extendUnder(from, from.derivation.innermost(), from.score, answers);
            return;
        }
        const std::vector<int>& open = from.derivation.open();
        const std::span<const float> heads = answerRow(answers.heads, from.head);
        offer(from, {.head = 0}, from.score + heads[open.size()]);
        for (std::size_t left = open.size(); left > 0; --left)
            extendUnder(from, open[left - 1], from.score + heads[left - 1], answers);
    }

    void extendUnder(const Hypothesis& from, int head, double score, const DecoderOutput& answers) {
        if (score < floor_) return;
        if (from.derivation.isLiteral(head)) {
            extendLiteral(from, head, score, answerRow(answers.words, from.word));
            return;
        }
        const std::span<const float> nodes = answerRow(answers.nodes, from.node);
        const int symbols = grammar_->copied();
        for (int symbol = isGraph() ? Grammar::close + 1 : 0; symbol < symbols; ++symbol)
            offer(from, {symbol, head}, score + nodes[symbol]);
        const int reference = grammar_->symbolOf(parsing::TreeNodeKind::Reference, "");
        for (int node = 0; reference >= 0 && symbols + node < std::ssize(nodes); ++node)
            offer(from, {reference, head, {}, node}, score + nodes[symbols + node]);
    }

    /// A word's probability is the sum of generating it and of copying it from any position.
    void extendLiteral(const Hypothesis& from, int head, double score,
                       std::span<const float> words) {
        const int copied = grammar_->copied();
        const int generated = grammar_->size() - copied;
        if (!isGraph()) offer(from, {.head = head}, score + words[0]);
        std::map<std::string_view, double> probabilities;
        const std::vector<parsing::SourceWord>& source = from.derivation.source().words;
        for (std::size_t at = 0; at < source.size(); ++at) {
            if (!source[at].text.empty())
                probabilities[source[at].text] += std::exp(words[generated + at]);
        }
        for (const auto& [word, probability] : probabilities) {
            const int symbol = grammar_->symbolOf(parsing::TreeNodeKind::Word, std::string(word));
            const double both = probability + (symbol < 0 ? 0 : std::exp(words[symbol - copied]));
            offer(from, {std::max(symbol, copied), head, word}, score + std::log(both));
        }
        for (int column = 1; column < generated; ++column) {
            const std::string& word = (*grammar_)[copied + column].label;
            if (score + words[column] >= floor_ && !probabilities.contains(word))
                offer(from, {copied + column, head, word}, score + words[column]);
        }
    }

    void finish(const Hypothesis& done) {
        std::string text = done.derivation.text();
        if (const std::optional<Program> program = tryReadProgram(text)) {
            text = print(*program);
        } else if (settings_->isConstrained) {
            return;
        }
        if (std::ranges::find(finished_, text, &Finished::text) != finished_.end()) return;
        finished_.insert(
            std::ranges::upper_bound(finished_, done.score, std::greater(), &Finished::score),
            {std::move(text), done.score});
        if (std::ssize(finished_) > settings_->wanted) finished_.pop_back();
    }

    const Grammar* grammar_;
    const SearchSettings* settings_;
    double margin_;
    std::vector<Hypothesis> live_;
    std::vector<Finished> finished_;  ///< Best first.
    std::vector<Extension> extensions_;
    double floor_ = 0;  ///< An extension that scores less is not kept.
};

}  // namespace

std::vector<std::vector<Parse>> beamSearch(const Decoder& decoder, const Grammar& grammar,
                                           const ParserInputs& inputs,
                                           const EncodedSources& sources,
                                           const SearchSettings& settings, const Task& task) {
    std::vector<Beam> beams = transformed(
        inputs, [&](const ParserInput* input) { return Beam(grammar, input->source, settings); });
    DecoderState state = decoder.start(sources.rows, {});
    for (std::int64_t rows = 0;;) {
        task.throwIfStopped();
        Steps steps;
        Grouping grouping;
        for (std::size_t at = 0; at < beams.size(); ++at)
            beams[at].ask(steps, grouping, sources.starts[at], rows);
        if (grouping.past.empty()) break;
        const DecoderOutput answers = decoder(steps, grouping, state, {});
        for (Beam& beam : beams) beam.advance(answers);
    }
    return transformed(beams, &Beam::parses);
}

}  // namespace tailscope
