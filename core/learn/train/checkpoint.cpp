#include "core/learn/train/checkpoint.h"

#include <fmt/format.h>
#include <optional>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/learn/nn/tensor/safetensors.h"

namespace tailscope {
namespace {

LoopState stateIn(const TensorReader& file, const std::filesystem::path& path) try {
    const auto numbers = readJson(file.metadata().at("loop"));
    LoopState state{.step = numbers.at("step"),
                    .trainSeconds = numbers.at("train_seconds"),
                    .lossSum = numbers.at("loss_sum"),
                    .lossSteps = numbers.at("loss_steps"),
                    .bestAccuracy = numbers.at("best_accuracy"),
                    .keptBest = numbers.at("kept_best")};
    for (const auto& point : numbers.at("curve"))
        state.curve.push_back({point.at(0), point.at(1), point.at(2)});
    return state;
} catch (const std::exception&) {
    throw Error("The checkpoint " + path.string() + " is damaged.");
}

}  // namespace

std::filesystem::path Checkpoint::bestPath() const {
    return std::filesystem::path(path_).replace_extension("best.safetensors");
}

void Checkpoint::save(const LoopState& state, const TensorMap& live) const {
    if (path_.empty()) return;
    Json curve = Json::array();
    for (const CurvePoint& point : state.curve)
        curve.push_back({point.epoch, point.loss, point.devAccuracy});
    const Json numbers{{"step", state.step},
                       {"train_seconds", state.trainSeconds},
                       {"loss_sum", state.lossSum},
                       {"loss_steps", state.lossSteps},
                       {"best_accuracy", state.bestAccuracy},
                       {"kept_best", state.keptBest},
                       {"curve", curve}};
    TensorFile{live, {{"loop", numbers.dump()}}}.write(path_);
}

LoopState Checkpoint::load(const TensorMap& live, const TensorMap& weights,
                           const Task& task) const {
    if (!std::filesystem::exists(path_)) return {};
    std::optional<TensorReader> file;
    LoopState state;
    try {
        state = stateIn(file.emplace(path_), path_);
        file->checkHas(live);
        if (state.keptBest) TensorReader(bestPath()).checkHas(weights);
    } catch (const Error& error) {
        task.warn(fmt::format("{} Training starts from the beginning.", error.what()));
        return {};
    }
    file->readInto(live);
    return state;
}

void Checkpoint::keepBest(const TensorMap& weights) {
    if (!path_.empty()) {
        TensorFile{weights}.write(bestPath());
        return;
    }
    for (const auto& [name, tensor] : weights) best_[name] = tensor.detach().clone();
}

void Checkpoint::restoreBest(const TensorMap& weights) const {
    if (!path_.empty()) TensorReader(bestPath()).readInto(weights);
    for (const auto& [name, tensor] : best_) weights.at(name).detach().copy_(tensor);
}

}  // namespace tailscope
