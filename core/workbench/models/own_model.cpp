#include "core/workbench/models/own_model.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/process.h"
#include "core/learn/exchange/classifier.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// The workspace is part of it, since its models folder is input to the command.
fs::path permitOf(const fs::path& models, const ModelDescription& model) {
    fs::path settings = environmentVariable("XDG_CONFIG_HOME");
    if (!settings.is_absolute()) settings = fs::path(environmentVariable("HOME")) / ".config";
    if (!settings.is_absolute())
        throw InputError("Set HOME or XDG_CONFIG_HOME, where allowed model files are recorded.");
    return settings / "tailscope" / "allowed-models" /
           sha256(fmt::format("{}\n{}\n{}", fs::weakly_canonical(fs::absolute(models)).string(),
                              model.file.string(), model.text));
}

}  // namespace

void allowModel(const fs::path& models, const std::string& name) {
    if (isModelFile(name)) allowModel(models, ModelDescription::read(name));
}

void allowModel(const fs::path& models, const ModelDescription& model) {
    writeFile(permitOf(models, model), model.file.string() + '\n');
}

ModelDescription readAllowedModel(const fs::path& models, const fs::path& file) {
    ModelDescription model = ModelDescription::read(file);
    if (fs::exists(permitOf(models, model))) return model;
    throw InputError(
        fmt::format("You have not allowed {} in this workspace, or it has changed since. {} If you "
                    "trust it, run: tailscope model allow {}",
                    file.string(), model.describe(), forShell(file.string())));
}

IntentModelPtr openOwnModel(const std::string& name, const ModelContext& context,
                            const Task& task) {
    return isModelFile(name) ? openOwnModel(readAllowedModel(context.models, name), context)
                             : loadClassifier(name, task, context.precision);
}

IntentModelPtr openOwnModel(const ModelDescription& model, const ModelContext& context) {
    if (model.api.empty()) return makeCommandModel(model, context);
    return model.api == "rasa" ? makeRasaModel(model, context) : makeChatModel(model, context);
}

std::string absoluteModelName(const std::string& name) {
    std::error_code ignored;
    return fs::exists(name, ignored) ? fs::canonical(name).string() : name;
}

}  // namespace tailscope
