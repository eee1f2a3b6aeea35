#pragma once

#include <filesystem>
#include <functional>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/learn/nlu/encoders/encoder.h"
#include "core/learn/nn/tensor/safetensors.h"

namespace tailscope {

/// What the parts of a model add to its file.
struct ModelContents {
    Json about = Json::object();
    TensorFile file;
    EncoderSettings encoder;
    std::filesystem::path pretrained;  ///< The encoder's folder, or empty.
};

/// A saved model: a safetensors file, with everything but the tensors as JSON in
/// its header. A pretrained encoder's files are in a folder beside it, which models share.
class ModelFile {
public:
    static constexpr auto nameInFolder = "tailscope-model.safetensors";
    static constexpr auto fewShotKey = "few_shot";

    explicit ModelFile(const std::filesystem::path& path);

    static void write(const std::filesystem::path& path, ModelContents contents);

    [[nodiscard]] const Json& about() const { return about_; }
    [[nodiscard]] const TensorReader& tensors() const { return tensors_; }
    [[nodiscard]] bool isParser() const { return about_.contains("parser"); }
    [[nodiscard]] bool isFewShot() const { return about_.contains(fewShotKey); }
    /// A few-shot model has a network only to tag slots.
    [[nodiscard]] bool hasJointNetwork() const { return about_.contains("method"); }

    /// Empty for a model without a pretrained encoder.
    [[nodiscard]] std::filesystem::path pretrainedFolder() const;

    /// Throws Error when that folder is missing.
    [[nodiscard]] EncoderSettings encoder() const;

private:
    std::filesystem::path path_;
    TensorReader tensors_;
    Json about_;
};

/// Opens a weights file, or a folder that `saveModelFolder` wrote, and passes it to `read`. Any
/// failure, in `read` too, is thrown as an Error.
void openModel(const std::filesystem::path& weights,
               const std::function<void(const ModelFile&)>& read);

}  // namespace tailscope
