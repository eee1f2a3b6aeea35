#pragma once

#include <filesystem>
#include <string>

#include "core/data/dataset.h"
#include "core/learn/nlu/predictor.h"
#include "core/workbench/models/model_description.h"

// A team's own model, behind the interface of ours.

namespace tailscope {

struct ModelContext {
    std::filesystem::path models;   ///< The workspace's folder, which caches a server's answers.
    DatasetPtr dataset;             ///< A chat model gets its intents and training rows.
    std::filesystem::path trained;  ///< What `{model}` stands for.
    bool fresh = false;             ///< Cached answers are not used.
    bool readsTraining = false;     ///< The texts are training rows, and no examples of themselves.
    Precision precision = Precision::Fp32;
};

/// Records, in the user's own settings, that they have named this model file for the workspace with
/// that models folder. That holds until the file changes. It does nothing for a classifier's name.
void allowModel(const std::filesystem::path& models, const std::string& name);
void allowModel(const std::filesystem::path& models, const ModelDescription& model);
/// Throws InputError unless the file is allowed.
ModelDescription readAllowedModel(const std::filesystem::path& models,
                                  const std::filesystem::path& file);

/// `name` is a model file, which must be allowed, or a Transformers classifier.
IntentModelPtr openOwnModel(const std::string& name, const ModelContext& context,
                            const Task& task = {});
/// For a description that the user has in front of them.
IntentModelPtr openOwnModel(const ModelDescription& model, const ModelContext& context);

/// The name as a run stores it, which means the same from any folder.
std::string absoluteModelName(const std::string& name);

// The kinds.

IntentModelPtr makeCommandModel(const ModelDescription& model, const ModelContext& context);
IntentModelPtr makeRasaModel(const ModelDescription& model, const ModelContext& context);
IntentModelPtr makeChatModel(const ModelDescription& model, const ModelContext& context);

/// Runs the `train` command on these rows, with `folder` as its `{model}`.
void runTraining(const ModelDescription& model, const Dataset& rows,
                 const std::filesystem::path& folder, std::uint64_t seed, const Task& task);

/// The messages that a chat model would get for the text, each after its role.
std::string chatPromptFor(const ModelDescription& model, const DatasetPtr& dataset,
                          const std::string& text);

}  // namespace tailscope
