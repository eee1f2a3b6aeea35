#include <fmt/format.h>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/learn/parser/parser_model.h"
#include "core/learn/train/learner.h"
#include "core/program/printer.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr std::int64_t drawsPerDevRow = 12;

std::vector<parsing::TrainingExample> trainingExamplesOf(const RunSpec& spec,
                                                         const Dataset& dataset, const Rows& rows,
                                                         const Task& task) {
    const parsing::Notation notation = ParserConfig::of(spec).notation;
    return transformed(rows, [&](std::size_t row) {
        task.throwIfStopped();
        const Example& example = dataset.examples[row];
        return parsing::TrainingExample(example, readProgram(example.program), notation);
    });
}

class ParserLearner : public Learner {
public:
    ParserLearner(const RunSpec& spec, const Dataset& dataset, const SplitRows& parts,
                  std::vector<parsing::TrainingExample> examples, const Task& task)
        : dataset_(dataset),
          parts_(parts),
          bf16_(spec.precision == "bf16"),
          model_(spec, examples, task) {
        std::vector<parsing::Source> sources;
        for (parsing::TrainingExample& example : examples) {
            sources.push_back(std::move(example.source));
            trees_.push_back(std::move(example.tree));
        }
        inputs_ = model_.lexicon().read(std::move(sources), task);
        const std::size_t curveSize = std::min(parts.dev.size(), parserCurveRows);
        for (std::size_t at = 0; at < curveSize; ++at)
            curveRows_.push_back(parts.dev[at * parts.dev.size() / curveSize]);
        curveInputs_ = read(curveRows_, task);
    }

    Parameters& parameters() override { return model_.parameters(); }

    Loss loss(std::span<const std::size_t> rows, Step& step) override {
        ParserInputs inputs;
        std::vector<const parsing::Tree*> trees;
        for (const std::size_t row : rows) {
            inputs.push_back(&inputs_[row]);
            trees.push_back(&trees_[row]);
        }
        return {model_.losses(inputs, trees, {&step.random, bf16_})};
    }

    [[nodiscard]] std::int64_t devCost() const override {
        return drawsPerDevRow * std::ssize(curveRows_);
    }

    [[nodiscard]] std::map<Segment, double> devAccuracy(const Task& task) const override {
        const auto parses = model_.parse(
            curveInputs_, {.beam = 1, .isConstrained = model_.search().isConstrained}, {task.stop});
        return shareRight(dataset_, curveRows_, [&](std::size_t at, const Example& gold) {
            return canonical(parses[at][0].program) == canonical(gold.program);
        });
    }

    [[nodiscard]] bool isSlowToFinish() const override { return true; }

    std::vector<Prediction> predict(Split split, const Task& task) override {
        const Rows& rows = split == Split::Dev ? parts_.dev : parts_.test;
        std::vector<Prediction> predictions;
        predictions.reserve(rows.size());
        for (std::vector<Parse>& parses : model_.parse(read(rows, task), model_.search(), task)) {
            predictions.push_back({.id = dataset_.examples[rows[predictions.size()]].id,
                                   .confidence = parses[0].confidence,
                                   .program = std::move(parses[0].program)});
        }
        return predictions;
    }

    void describe(TrainingResult& result, const Task& task) override {
        parsing::Reach reach;
        std::int64_t cutShort = 0;
        for (const std::size_t row : parts_.test) {
            task.throwIfStopped();
            const Example& example = dataset_.examples[row];
            const std::optional<Program> program = tryReadProgram(example.program);
            if (!program || example.segment == Segment::Original) continue;
            const parsing::TrainingExample parsed(example, *program, model_.grammar().notation());
            reach.add(model_.grammar(), parsed);
            cutShort += parsed.source.isCutShort ? 1 : 0;
        }
        const auto share = [&reach](std::int64_t count) {
            return percent(static_cast<double>(count) / static_cast<double>(reach.programs));
        };
        if (reach.programs > 0) {
            result.notes.push_back(fmt::format(
                "By generating and copying, this parser can reach {} of the test programs, and {} "
                "under its constraints.",
                share(reach.byWriting), share(reach.constrained)));
        }
        if (cutShort > 0) {
            result.notes.push_back(fmt::format("Truncated to {} words per turn: {}.",
                                               parsing::Source::longestTurn,
                                               counted(cutShort, "test row")));
        }
        if (curveRows_.size() < parts_.dev.size()) {
            result.notes.push_back(fmt::format("The learning curve uses {}, parsed greedily.",
                                               counted(std::ssize(curveRows_), "dev row")));
        }
    }

    [[nodiscard]] ModelContents contents() const override { return model_.contents(); }

private:
    [[nodiscard]] std::vector<ParserInput> read(const Rows& rows, const Task& task) const {
        const auto sourceAt = [this](std::size_t row) {
            return parsing::Source(dataset_.examples[row].context, dataset_.examples[row].text);
        };
        return model_.lexicon().read(transformed(rows, sourceAt), task);
    }

    const Dataset& dataset_;
    const SplitRows& parts_;
    bool bf16_;
    ParserModel model_;
    std::vector<ParserInput> inputs_;
    std::vector<parsing::Tree> trees_;
    Rows curveRows_;
    std::vector<ParserInput> curveInputs_;
};

}  // namespace

std::unique_ptr<Learner> makeParserLearner(const RunSpec& spec, const Dataset& dataset,
                                           const SplitRows& parts, const Task& task) {
    return std::make_unique<ParserLearner>(
        spec, dataset, parts, trainingExamplesOf(spec, dataset, parts.train, task), task);
}

}  // namespace tailscope
