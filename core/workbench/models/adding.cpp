#include "core/workbench/models/adding.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/scratch_folder.h"
#include "core/base/wording.h"
#include "core/io/encoding.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

/// Includes the `Original` rows, as scoring does.
std::int64_t labelledIn(const Dataset& dataset, Split split) {
    return std::ranges::count_if(dataset.examples, [split](const Example& row) {
        return row.split == split && row.isLabelled();
    });
}

Split splitToScore(const Dataset& dataset) {
    if (labelledIn(dataset, Split::Test) > 0) return Split::Test;
    return labelledIn(dataset, Split::Dev) > 0 ? Split::Dev : Split::Train;
}

}  // namespace

std::string describePlan(const NamedModel& model, const Dataset& dataset) {
    const Split split = splitToScore(dataset);
    const std::string rows =
        counted(labelledIn(dataset, split), fmt::format("{} row", nameOf(split)));
    if (!model.description)
        return fmt::format("It reads {} on this machine. A name on the hub is downloaded first.",
                           rows);
    const ModelDescription& file = *model.description;
    if (file.api.empty())
        return fmt::format("{} It gets {}{}.", file.describe(),
                           model.trains() ? "the training rows, and then " : "", rows);
    const bool sendsExamples = file.api == "openai" && file.examples > 0;
    return fmt::format("This sends {} to {}{}{}.", rows, file.url,
                       sendsExamples ? ", each with the intents and up to " +
                                           counted(file.examples, "training row")
                                     : "",
                       file.keyVariable.empty() ? "" : ", and the key in " + file.keyVariable);
}

Reading tryOwnModel(const NamedModel& model, const DatasetPtr& dataset, const std::string& text,
                    const Task& task) {
    const ScratchFolder scratch;
    const ModelContext context{scratch.path(), dataset, model.trains() ? scratch / "model" : ""};
    if (model.trains()) {
        Dataset rows{.ref = dataset->ref};
        std::ranges::copy_if(
            dataset->examples, std::back_inserter(rows.examples),
            [](const Example& row) { return row.split == Split::Train && row.isLabelled(); });
        runTraining(*model.description, rows, context.trained, 1, task);
    }
    const IntentModelPtr opened = model.description ? openOwnModel(*model.description, context)
                                                    : openOwnModel(model.name, context, task);
    return Predictor(opened, dataset->traits.outOfScope, {}).read({text}, task)[0];
}

Run addOwnModel(Workspace& workspace, const NamedModel& model, const DatasetPtr& dataset,
                const Task& task) {
    const bool writes = model.isNew && !std::filesystem::exists(model.name);
    if (writes) writeFile(model.name, model.description->text);
    if (model.description && readTextFile(model.name).text != model.description->text)
        throw InputError(fmt::format(
            "{} is there already, and says something else. Name another model file.", model.name));
    try {
        allowModel(workspace.modelsFolder(), model.name);
        if (model.trains())
            return trainRun(
                workspace,
                {.dataset = dataset->ref, .spec = {.model = model.name}, .loaded = dataset}, task);
        return scorePredictions(workspace,
                                {.dataset = dataset->ref,
                                 .split = splitToScore(*dataset),
                                 .loaded = dataset,
                                 .model = model.name},
                                task);
    } catch (const Error&) {
        if (writes) std::filesystem::remove(model.name);  // So that the fields can be corrected.
        throw;
    }
}

}  // namespace tailscope
