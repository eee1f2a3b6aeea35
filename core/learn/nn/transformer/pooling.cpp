#include "core/learn/nn/transformer/pooling.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/hub/model_files.h"

namespace tailscope {
namespace {

Json settingsIn(const std::filesystem::path& file) {
    return std::filesystem::exists(file) ? Json::parse(readFile(file)) : Json::object();
}

/// Older files have a switch for each mode, and newer ones name it. Of several, the mean is used.
Pooling::Mode modeIn(const Json& settings) {
    using enum Pooling::Mode;
    const Json named = settings.value("pooling_mode", Json());
    for (const auto& [mode, name, flag] :
         {std::tuple(Mean, "mean", "mean_tokens"), std::tuple(First, "cls", "cls_token"),
          std::tuple(Last, "lasttoken", "lasttoken"), std::tuple(Maximum, "max", "max_tokens"),
          std::tuple(WeightedMean, "weightedmean", "weightedmean_tokens")}) {
        if (std::ranges::count(named, Json(name)) > 0 ||
            settings.value(std::string("pooling_mode_") + flag, false))
            return mode;
    }
    return Mean;
}

std::string promptIn(const Json& settings) {
    const Json prompts = settings.value("prompts", Json::object());
    for (const Json& name : {settings.value("default_prompt_name", Json()), Json("classification"),
                             Json("Classification"), Json("query")}) {
        const std::string key = name.is_string() ? name.get<std::string>() : "";
        if (prompts.contains(key)) return prompts.at(key);
    }
    return {};
}

}  // namespace

Pooling Pooling::read(const std::filesystem::path& folder, const Tokenizer& tokenizer) try {
    const Json settings = settingsIn(folder / poolingFile);
    Pooling pooling{modeIn(settings), promptIn(settingsIn(folder / promptsFile))};
    if (!pooling.prompt.empty() && !settings.value("include_prompt", true))
        pooling.skipped =
            std::ssize(tokenizer.opening()) + std::ssize(tokenizer.cut(pooling.prompt));
    return pooling;
} catch (const Json::exception&) {
    throw InputError(fmt::format("The model in {} has a damaged {} or {}. Get the model again.",
                                 folder.string(), poolingFile, promptsFile));
}

Tensor Pooling::operator()(const Tensor& rows, const Sequences& sequences) const {
    std::vector<Tensor> pooled;
    for (std::int64_t text = 0; text < sequences.texts(); ++text) {
        const std::int64_t first =
            mode == Mode::First ? 0 : std::min(skipped, sequences.length(text) - 1);
        const Tensor own =
            rows.slice(0, sequences.starts[text] + first, sequences.starts[text + 1]);
        if (mode == Mode::Mean) {
            pooled.push_back(own.mean(0));
        } else if (mode == Mode::Maximum) {
            pooled.push_back(own.amax(0));
        } else if (mode == Mode::WeightedMean) {
            const Tensor weights = at::arange(own.size(0), own.options()) + first + 1;
            pooled.push_back((own * weights.unsqueeze(1)).sum(0) / weights.sum());
        } else {
            pooled.push_back(own[mode == Mode::First ? 0 : -1]);
        }
    }
    return at::stack(pooled);
}

}  // namespace tailscope
