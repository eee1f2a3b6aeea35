#include "core/learn/checkpoint.h"

#include <nlohmann/json.hpp>

#include "core/base/error.h"
#include "core/learn/tensor/parameters.h"
#include "core/learn/tensor/safetensors.h"

namespace tailscope {

void saveCheckpoint(const std::filesystem::path& path, const LoopState& state,
                    const TensorMap& live) {
    nlohmann::json curve = nlohmann::json::array();
    for (const CurvePoint& point : state.curve)
        curve.push_back({point.epoch, point.loss, point.devAccuracy});
    const nlohmann::json numbers{{"step", state.step},
                                 {"train_seconds", state.trainSeconds},
                                 {"loss_sum", state.lossSum},
                                 {"loss_steps", state.lossSteps},
                                 {"best_accuracy", state.bestAccuracy},
                                 {"curve", curve}};
    TensorFile file{.metadata = {{"loop", numbers.dump()}}};
    file.add("live.", live);
    file.add("best.", state.bestWeights);
    file.write(path);
}

LoopState loadCheckpoint(const std::filesystem::path& path, const TensorMap& live) {
    TensorFile file = TensorFile::read(path);
    try {
        const auto numbers = nlohmann::json::parse(file.metadata["loop"]);
        LoopState state{.step = numbers.at("step"),
                        .trainSeconds = numbers.at("train_seconds"),
                        .lossSum = numbers.at("loss_sum"),
                        .lossSteps = numbers.at("loss_steps"),
                        .bestAccuracy = numbers.at("best_accuracy"),
                        .bestWeights = file.under("best.")};
        for (const auto& point : numbers.at("curve")) {
            state.curve.push_back({point.at(0), point.at(1), point.at(2)});
        }
        copyAll(file.under("live."), live);
        return state;
    } catch (const nlohmann::json::exception&) {
        throw Error("The checkpoint " + path.string() + " is damaged.");
    }
}

}  // namespace tailscope
