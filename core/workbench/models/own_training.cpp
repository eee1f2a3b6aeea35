#include "core/workbench/models/own_training.h"

#include <fmt/format.h>

#include "core/base/scratch_folder.h"
#include "core/base/stopwatch.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/plan.h"
#include "core/learn/train/sampler.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs/interpretation.h"

namespace tailscope {
namespace {

/// The training rows, and after them the repeats that the remedy asks for.
Dataset rowsToLearn(const RunSpec& spec, const Dataset& dataset, const Rows& training) {
    const std::vector<double> plain = expectedDraws(dataset, training, false);
    std::vector<double> draws = plain;
    repeatKeptRows(spec, dataset, training, draws);
    const NoisyCopies noisy =
        spec.remedy == recommendedRemedy
            ? noisyCopies(planOversampling(spec, dataset, training), dataset, training)
            : NoisyCopies();
    Dataset rows{.ref = dataset.ref};
    for (const std::size_t row : training) rows.examples.push_back(dataset.examples[row]);
    double owed = 0.5;  // Fractions of a repeat add up from row to row.
    for (std::size_t at = 0; at < training.size(); ++at) {
        owed += draws[at] / plain[at] - 1;
        const auto first = noisy.firstOf.find(at);
        const auto copies = static_cast<std::size_t>(std::max(0.0, owed));
        owed -= static_cast<double>(copies);
        for (std::size_t copy = 0; copy < copies; ++copy) {
            Example row = first == noisy.firstOf.end()
                              ? dataset.examples[training[at]]
                              : noisy.copies.examples[first->second + copy % noisy.each];
            row.id += fmt::format("-copy{}", copy + 1);
            rows.examples.push_back(std::move(row));
        }
    }
    return rows;
}

}  // namespace

TrainingResult trainOwnModel(const ResolvedSpec& spec, const Dataset& dataset,
                             const std::filesystem::path& models, const std::filesystem::path& kept,
                             std::optional<AnswerCost>& cost, const Task& task) {
    const ModelDescription model = readAllowedModel(models, spec.model);
    SplitPlan plan = planSplits(dataset, spec);
    TrainingResult result{.crossValidated = !plan.folds.empty(),
                          .untestedLabels = plan.untestedLabels,
                          .notes = plan.notes};
    if (spec.remedy == recommendedRemedy)
        result.notes.push_back(describe(planOversampling(spec, dataset, plan.main.train)));
    plan.folds.push_back(plan.main);
    const ScratchFolder scratch;
    double done = 0;
    try {
        for (const SplitRows& parts : plan.folds) {
            const double share = 1 / static_cast<double>(plan.folds.size());
            const Task part = task.part(done, done + share);
            done += share;
            const std::filesystem::path folder =
                parts.isFold || kept.empty() ? scratch / "model" : kept;
            const Stopwatch watch;
            runTraining(model, rowsToLearn(spec, dataset, parts.train), folder, spec.seed, part);
            result.trainSeconds += watch.seconds();
            const IntentModelPtr trained = makeCommandModel(model, {.trained = folder});
            for (const auto& [split, rows] :
                 {std::pair(Split::Dev, &parts.dev), {Split::Test, &parts.test}}) {
                if (rows->empty()) continue;
                ReadPredictions read = predictRows(*trained, dataset, *rows, {}, part.part(1, 1));
                std::ranges::move(read.predictions, std::back_inserter(result.predictions[split]));
                cost = read.cost;
                for (std::string& note : read.notes) {
                    if (split == Split::Test && std::ranges::count(result.notes, note) == 0)
                        result.notes.push_back(std::move(note));
                }
            }
        }
    } catch (...) {
        std::error_code ignored;
        std::filesystem::remove_all(kept, ignored);
        throw;
    }
    return result;
}

}  // namespace tailscope
