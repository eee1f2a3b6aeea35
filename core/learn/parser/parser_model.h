#pragma once

#include "core/learn/parser/decoder.h"
#include "core/learn/parser/parser.h"
#include "core/learn/train/model_file.h"

namespace tailscope {

/// A parser: its output grammar, its input vocabulary and its network.
class ParserModel {
public:
    /// An untrained model, with the symbols and words of these examples.
    ParserModel(const RunSpec& spec, std::span<const parsing::TrainingExample> examples,
                const Task& task);
    explicit ParserModel(const ModelFile& file);

    ParserModel(const ParserModel&) = delete;
    ParserModel& operator=(const ParserModel&) = delete;

    [[nodiscard]] ModelContents contents() const;

    /// The negative log-likelihood of each training row's tree.
    [[nodiscard]] Tensor losses(const ParserInputs& inputs,
                                const std::vector<const parsing::Tree*>& trees,
                                const Pass& pass) const;

    /// For each input at least one parse, best first.
    [[nodiscard]] std::vector<std::vector<Parse>> parse(std::span<const ParserInput> inputs,
                                                        const SearchSettings& settings,
                                                        const Task& task) const;

    /// The search settings of the run that trained it.
    [[nodiscard]] const SearchSettings& search() const { return search_; }
    [[nodiscard]] const std::string& encoder() const { return settings_.name; }
    [[nodiscard]] const parsing::Grammar& grammar() const { return grammar_; }
    [[nodiscard]] const Lexicon& lexicon() const { return lexicon_; }
    Parameters& parameters() { return parameters_; }

private:
    ParserConfig config_;
    EncoderSettings settings_;
    SearchSettings search_;
    parsing::Grammar grammar_;
    Lexicon lexicon_;
    Parameters parameters_;
    SourceEncoder encoder_{parameters_, config_, lexicon_};
    Decoder decoder_{parameters_, config_, grammar_};
};

}  // namespace tailscope
