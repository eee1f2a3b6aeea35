#include "core/learn/train/estimate.h"

#include <fmt/format.h>

#include "core/learn/parser/parser_config.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/spec/plan.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/training.h"
#include "core/program/reader.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::size_t rowsTimed = 640;

/// The cost of reading a row, scoring dev and storing the run, in training draws per row.
constexpr double overheadPerRow = 1.5;
constexpr double devReadsPerDraw = 0.25;
constexpr double subwordsPerWord = 1.12;

/// Measured on smcalflow-small. The first models a parser's small, less efficient products as extra
/// weights per step. The second is the cost of parsing a turn, in training draws.
constexpr double parserOverheadWeights = 5e5;
constexpr double drawsPerParse = 2;

/// Cubic up to the size of a block, and linear from there. Measured on two cores.
double fewShotSeconds(double examples) {
    return examples * std::pow(std::min(examples, 3000.0), 2) * 6e-11;
}

}  // namespace

double TimeEstimator::secondsPerDraw(const RunSpec& spec, const Task& task) {
    Hyperparameters values = hyperparametersOf(spec);
    const std::string kind = fmt::format("{} {} {} {} {} {}", spec.method, values["new-values"],
                                         spec.domains, spec.encoder == vectorsEncoder,
                                         values["critic-steps"], spec.batchSize.value_or(0));
    if (timed_.contains(kind)) return timed_.at(kind);
    const Rows training = planSplits(*dataset_, {}).main.train;
    Dataset few{.ref = dataset_->ref};
    for (std::size_t at = 0; at < rowsTimed + 2; ++at) {
        Example& row = few.examples.emplace_back(
            dataset_->examples[training[at * training.size() / (rowsTimed + 2)]]);
        row.count = 1;
        row.split = at < 2 ? allSplits.at(at + 1) : Split::Train;
    }
    const RunSpec brief{.method = spec.method,
                        .encoder = spec.encoder == vectorsEncoder ? vectorsEncoder : tinyEncoder,
                        .preset = spec.preset,
                        .epochs = 2,
                        .batchSize = spec.batchSize,
                        .domains = spec.domains,
                        .hyperparameters = spec.hyperparameters};
    return timed_[kind] =
               train(ResolvedSpec(resolveEncoder(brief)), few, {}, {task.stop}).trainSeconds /
               (2 * rowsTimed);
}

const LayerTimes& TimeEstimator::timesOf(const TransformerConfig& config, const RunSpec& spec,
                                         int texts, int subwords) {
    const auto kind = fmt::format("{} {} {} {} {} {}", config.width, config.innerWidth,
                                  spec.threads, spec.precision, spec.device, texts);
    if (!layerTimes_.contains(kind)) layerTimes_[kind] = timeLayer(config, spec, texts, subwords);
    return layerTimes_.at(kind);
}

double TimeEstimator::parserSecondsPerDraw(const RunSpec& spec, const Task& task) {
    const ParserConfig parser = ParserConfig::of(spec);
    const auto perWord = static_cast<double>(parser.weightsPerWord(
        isPretrained(spec.encoder) ? transformerConfigOf(spec.encoder, task).width : 0));
    const auto perStep = static_cast<double>(parser.weightsPerStep());
    const auto& examples = dataset_->examples;
    double weights = 0;
    double programs = 0;
    for (std::size_t at = 0; at < rowsTimed; ++at) {
        const Example& row = examples[at * examples.size() / rowsTimed];
        const std::optional<Program> program = tryReadProgram(row.program);
        if (!program) continue;
        const parsing::TrainingExample example(row, *program, parser.notation);
        const double stepsPerNode = parser.notation == parsing::Notation::Lispress ? 1.7 : 1.1;
        weights += static_cast<double>(example.source.words.size()) * perWord +
                   static_cast<double>(example.tree.size()) * stepsPerNode *
                       (perStep + parserOverheadWeights);
        ++programs;
    }
    const TransformerConfig layer{"bert", 256, 1, 4, 1024};
    RunSpec onCpu = spec;
    onCpu.device = "cpu";
    return weights / std::max(programs, 1.0) * timesOf(layer, onCpu, 32, 20).toLearn /
           static_cast<double>(layer.width * (4 * layer.width + 2 * layer.innerWidth));
}

double TimeEstimator::encoderSeconds(const RunSpec& spec, double draws, double rows,
                                     const Task& task) {
    const TransformerConfig config = transformerConfigOf(spec.encoder, task);
    const auto frozen =
        static_cast<double>(frozenLayersOf(spec.tune, config, spec.encoder).value_or(0));
    const auto& examples = dataset_->examples;
    double words = 0;
    for (std::size_t at = 0; at < rowsTimed; ++at) {
        const Example& row = examples[at * examples.size() / rowsTimed];
        words += static_cast<double>(spec.task() == TaskKind::Intents
                                         ? splitWords(row.text).size()
                                         : parsing::Source(row.context, row.text).words.size());
    }
    const double subwords =
        std::min(2 + subwordsPerWord * words / rowsTimed, static_cast<double>(config.longest));
    const int texts = std::min(spec.batchSize.value_or(32), 64);
    const LayerTimes& times = timesOf(config, spec, texts, static_cast<int>(std::lround(subwords)));
    const double tuned = static_cast<double>(config.layers) - frozen;
    return subwords * (frozen * rows * times.toRead +
                       tuned * draws * (times.toLearn + devReadsPerDraw * times.toRead));
}

double TimeEstimator::secondsOf(const RunSpec& asked, const Task& task) {
    if (!asked.model.empty()) return 0;
    const RunSpec spec = resolveModel(asked, *dataset_);
    RunSpec ofRows = spec;  // Its domains are checked when it trains.
    ofRows.domains = ofRows.holdOut = "";
    SplitPlan plan = planSplits(*dataset_, ofRows);
    if (!spec.holdOut.empty()) plan.folds.clear();
    plan.folds.push_back(plan.main);
    double draws = 0;
    double rows = 0;
    double predicted = 0;
    double tunedDraws = 0;
    double fitting = 0;
    const bool hasNetwork = !isFewShot(spec.tune) || dataset_->hasSlots();
    for (const SplitRows& parts : plan.folds) {
        if (isFewShot(spec.tune)) {
            const std::size_t examples = groupByUtterance(*dataset_, parts.train).size();
            fitting += fewShotSeconds(static_cast<double>(examples));
            if (spec.tune == contrastiveTune) {
                // Each row is also read twice by the tuned layers, which costs about one draw.
                tunedDraws +=
                    static_cast<double>((contrastiveSchedule(spec, examples).recipe.epochs + 1) *
                                        examples) +
                    static_cast<double>(parts.dev.size() + parts.test.size()) / 3;
            }
        }
        const Recipe recipe =
            hasNetwork ? scheduleFor(spec, *dataset_, parts.train).recipe : Recipe();
        draws += static_cast<double>(recipe.steps() * recipe.batchSize * recipe.batchesPerStep);
        rows += static_cast<double>(parts.train.size() + parts.dev.size() + parts.test.size());
        predicted += static_cast<double>(parts.dev.size() + parts.test.size());
    }
    // The layers on top of a pretrained encoder cost about as much as all of `tiny`.
    const double own = spec.task() == TaskKind::Intents
                           ? (draws + overheadPerRow * rows) * secondsPerDraw(spec, task)
                           : (draws + drawsPerParse * predicted) * parserSecondsPerDraw(spec, task);
    return own + fitting +
           (isPretrained(spec.encoder)
                ? encoderSeconds(spec, isFewShot(spec.tune) ? tunedDraws : draws,
                                 rows / static_cast<double>(plan.folds.size()), task)
                : 0);
}

}  // namespace tailscope
